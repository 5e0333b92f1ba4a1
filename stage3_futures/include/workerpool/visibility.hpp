#pragma once

// Marks what a program must have only one of. Without it, each shared library that is built with
// -fvisibility=hidden would get a copy of its own, and not recognise the others' pools.
#define WORKERPOOL_ONE_PER_PROGRAM [[gnu::visibility("default")]]
