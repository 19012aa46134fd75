#pragma once

#include <span>

#include "project/requests/bars.hpp"
#include "ui/kit/query.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// The spacing and cover of each layer.
void draw_bar_layers(std::span<const BarLayer> layers, Units units);

/// Those of the showing line, which follow its edits.
class LineBars {
 public:
  void draw(App& app);

 private:
  Query<MeasureBars> layers_;
  int line_id_ = 0;
};

}  // namespace rootecho::ui
