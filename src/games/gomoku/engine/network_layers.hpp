// The network's layers, from either version of its weights. docs/training.md lists the arrays.
#pragma once

#include "nn/line_network.hpp"

namespace plywise::gomoku {

/// Throws InputError if the weights are not for this network.
nn::LineLayers layers_from(const nn::Weights& weights);

}  // namespace plywise::gomoku
