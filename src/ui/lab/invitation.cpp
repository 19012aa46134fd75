#include "ui/lab/invitation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <qrcodegen.h>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/text.hpp"
#include "ui/lab/lessons.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui::lab {
namespace {

std::string title_of(const LabLink& link) {
  if (link.kind == LabLink::Kind::lesson) return text("Lesson {}: {}", link.lesson + 1, lessons()[link.lesson].title);
  return link.kind == LabLink::Kind::quiz ? "Take this quiz" : "Open this scene";
}

std::vector<std::uint8_t> qr_code_of(const std::string& address) {
  std::vector<std::uint8_t> code(qrcodegen_BUFFER_LEN_MAX), scratch(code.size());
  const bool fits = qrcodegen_encodeText(address.c_str(), scratch.data(), code.data(), qrcodegen_Ecc_LOW,
                                         qrcodegen_VERSION_MIN, qrcodegen_VERSION_MAX, qrcodegen_Mask_AUTO, true);
  return fits ? code : std::vector<std::uint8_t>();
}

bool is_this_device_only(std::string_view address) {
  const std::string_view host = address.substr(address.find("//") + 2);
  return host.starts_with("localhost") || host.starts_with("127.") || host.starts_with("0.0.0.0") ||
         host.starts_with("[::1]");
}

/// Broken only before its fragment, and as large as fits.
void draw_address(std::string_view address) {
  const std::size_t hash = address.find('#');
  const std::array lines{address.substr(0, hash), address.substr(hash)};
  Type type{title_type, theme().accent, true};
  const float widest = std::max(measure(lines[0], type).x, measure(lines[1], type).x);
  type.size = std::floor(type.size * std::min(1.0F, (available().GetWidth() - gap) / widest));
  paragraph(text("{}\n{}", lines[0], lines[1]), type);
}

}  // namespace

Invitation::Invitation(const LabLink& link)
    : title_(title_of(link)), address_(page::address_with(fragment_of(link))), code_(qr_code_of(address_)) {}

bool Invitation::draw(ImRect area) {
  constexpr float least_words = 300, widest_words = 460;
  if (area.GetWidth() > area.GetHeight()) {
    const float side = std::min(area.GetHeight(), area.GetWidth() - least_words);
    area = inset(area, std::floor(std::max(0.0F, area.GetWidth() - side - widest_words) / 2), 0);
    paint_code(cut_left(area, side));
  } else {
    paint_code(cut_top(area, std::min(area.GetWidth(), area.GetHeight() - least_words)));
  }
  const Panel panel("invitation", area);
  draw_words();
  return !button("Back to the lab", {"arrow-left", Look::primary, full_width}) && !ImGui::IsKeyPressed(ImGuiKey_Escape);
}

/// Black on white in either theme, as cameras expect, with a whole number of the screen's pixels to a module.
void Invitation::paint_code(const ImRect& area) const {
  constexpr int quiet_modules = 4;
  if (code_.empty()) return;
  const int size = qrcodegen_getSize(code_.data());
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  const float room = std::min(area.GetWidth(), area.GetHeight()) - 2 * padding;
  const float module = std::max(1.0F, std::floor(room * scale / (size + 2 * quiet_modules))) / scale;
  const ImVec2 corner = ImFloor((area.GetCenter() - ImVec2(size, size) * module / 2) * scale) / scale;
  const auto at = [&](int column, int row) { return corner + ImVec2(column, row) * module; };
  const ImRect plate(at(-quiet_modules, -quiet_modules), at(size + quiet_modules, size + quiet_modules));
  fill(plate, IM_COL32_WHITE, rounding);
  controls::publish(id_of("QR code"), plate, {controls::Role::picture, "QR code", address_});
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      if (qrcodegen_getModule(code_.data(), column, row))
        canvas().AddRectFilled(at(column, row), at(column + 1, row + 1), IM_COL32_BLACK);
    }
  }
}

void Invitation::draw_words() {
  constexpr std::size_t longest_typed = 80;
  paragraph(title_, {title_type, 0, true});
  if (code_.empty()) {
    notice(Tone::info, "This scene is too large for a QR code. Send the link, or take out some objects.");
  } else if (address_.size() <= longest_typed) {
    paragraph("Scan the code with a phone, or type:");
    draw_address(address_);
  } else {
    paragraph("Scan the code with a phone, or send the link.");
  }
  if (is_this_device_only(address_)) {
    notice(Tone::warning,
           "Only this computer can open this address. For a class, run \"rootecho serve --host 0.0.0.0\" and open the "
           "address that it prints.");
  }
  if (page::can_copy()) {
    if (button(copied_ ? "Link copied" : "Copy the link", {copied_ ? "check" : "link", Look::plain, full_width})) {
      page::copy(address_);
      copied_ = true;
    }
  } else {
    std::string selectable = address_;
    text_field("Link to copy", selectable);
  }
}

}  // namespace rootecho::ui::lab
