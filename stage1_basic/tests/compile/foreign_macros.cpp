// The headers compile after the macros of Qt and of <windows.h> that take ordinary words.
#include "standard_headers.hpp"

#define emit
#define foreach(variable, container) for (variable : container)
#define forever for (;;)
#define signals public
#define slots

#define far
#define interface struct
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define near
#define pascal __stdcall
#define small char
#define Yield()

#include "public_headers.hpp"
