#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "project/lab_link.hpp"
#include "ui/kit/layout.hpp"

namespace rootecho::ui::lab {

/// A link as a QR code that fills the screen, so that it gets from a projector to a room of phones.
class Invitation {
 public:
  explicit Invitation(const LabLink& link);
  /// False once it is closed.
  [[nodiscard]] bool draw(ImRect area);

 private:
  void paint_code(const ImRect& area) const;
  void draw_words();

  std::string title_;
  std::string address_;
  /// In the QR library's layout. Empty for a link that is too long.
  std::vector<std::uint8_t> code_;
  bool copied_ = false;
};

}  // namespace rootecho::ui::lab
