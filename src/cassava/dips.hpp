#pragma once

#include "cassava/window.hpp"

namespace rootecho::cassava {

/// The part of the texture that comes from the direction of the gradient: how much of the echo dips, and how steeply.
void add_dips(const Block& raw, Measures& found);

}  // namespace rootecho::cassava
