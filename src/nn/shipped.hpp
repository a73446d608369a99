// The files of weights/, which the build puts in the library.
#pragma once

#include <string_view>

namespace plywise::nn {

std::string_view gomoku_weights();
std::string_view xiangqi_weights();

}  // namespace plywise::nn
