#include "module.hpp"

const Module* exported_module() {
  return &this_module;
}
