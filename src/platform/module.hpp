#pragma once

namespace plywise {

/// A function of a module that is installed with the program. Throws InputError.
void* load_function(const char* module, const char* name);

}  // namespace plywise
