#pragma once

#include <optional>

#include "ui/radargram/scene.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// Hyperbolas with their numbers; `with_depths` adds each one's depth, for a picture that stands alone.
void paint_targets(const Scene& scene, const Findings& findings, const Target* selected,
                   std::optional<Units> with_depths = {});

/// The showing line's targets over its radargram: a tap selects, a long press adds, and handles adjust.
class TargetOverlay {
 public:
  void draw(App& app, const Scene& scene);
  [[nodiscard]] bool holds_handle() const { return drag_ && !drag_->released; }

  /// The next tap adds a target.
  bool adding = false;

 private:
  struct Drag {
    bool by_apex = false;
    /// As it was when the handle was taken, and as it is now.
    PlacedCurve start;
    PlacedCurve curve;
    bool moved = false;
    /// It stays on the screen until the engine has answered.
    bool released = false;
  };

  void follow_drag(App& app, const Scene& scene, const Target& selected);
  void follow_tap(App& app, const Scene& scene);

  std::optional<Drag> drag_;
};

}  // namespace rootecho::ui
