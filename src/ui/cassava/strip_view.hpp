#pragma once

#include <optional>
#include <string>

#include "ui/cassava/session.hpp"
#include "ui/graphics/image.hpp"
#include "ui/kit/gesture.hpp"

namespace rootecho::ui {

/// One side of the showing scan: the showing slice from above, and under it all slices from the side, with the
/// plants marked. A side that runs back along the row is mirrored, so that paired plants line up.
class StripView {
 public:
  explicit StripView(Side side) : side_(side) {}

  /// In the flow. A drag moves a plant if it starts on one, and otherwise goes through the slices.
  void draw(App& app, CassavaSession& session, float height);

  /// Null until it has been read, and where the scan lacks this side.
  [[nodiscard]] const ReadSlices::Reply* stack() const { return stack_ && *stack_ ? &**stack_ : nullptr; }

 private:
  void update(App& app, const CassavaScan& scan);
  void paint_pictures(int slice);
  void paint_plants(const App& app, const CassavaSession& session) const;
  void answer(App& app, CassavaSession& session, const Gesture& touch);

  [[nodiscard]] float x_of(int column) const;
  [[nodiscard]] int column_at(float x) const;
  [[nodiscard]] float y_of(double slice) const;

  struct Drag {
    int plant = 0;
    int column = 0;
  };

  Side side_;
  std::string shown_name_;
  std::uint64_t shown_revision_ = 0;
  std::string shown_files_;
  std::optional<Pending<ReadSlices::Reply>> pending_;
  std::optional<Result<ReadSlices::Reply>> stack_;
  FloatImage side_image_;
  FloatImage slice_image_;
  Shading slice_shading_;
  std::optional<int> imaged_slice_;
  bool mirrored_ = false;
  ImRect from_above_;
  ImRect from_side_;
  std::optional<Drag> drag_;
  bool scrubbing_ = false;
};

}  // namespace rootecho::ui
