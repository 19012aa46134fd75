#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <imgui.h>

#include "project/transport.hpp"
#include "radargram/files.hpp"

namespace emscripten {
class val;  // NOLINT(readability-identifier-naming): Emscripten's name
}

/// What only the page can do; web/page/host.js is the other side.
namespace rootecho::ui::page {

void connect(const emscripten::val& host);
/// For calls that have no function here.
[[nodiscard]] const emscripten::val& host();

/// Frames are drawn only after input or a reply. Whatever moves by itself asks for the next one.
void request_frame(double after_s = 0);

struct CanvasSize {
  ImVec2 css_pixels;
  ImVec2 device_pixels;
};
/// Gives the canvas one pixel for each of the screen's.
[[nodiscard]] CanvasSize fit_canvas();

/// For a text field while it has the focus.
void use_colours(ImU32 accent, ImU32 field, ImU32 text);

void download(const std::string& file_name, std::span<const std::uint8_t> bytes);
void download(const std::string& file_name, std::string_view words);
/// A download that may be too large for this module's memory: the browser holds the parts.
class DownloadInParts {
 public:
  DownloadInParts();
  void append(std::span<const std::uint8_t> bytes);
  void finish(const std::string& file_name);

 private:
  std::shared_ptr<emscripten::val> parts_;
};

/// As one zip.
void download_archive(const std::string& file_name, const std::vector<OutputFile>& files);
/// As a PNG, from RGBA rows that run from the bottom up.
void download_pixels(const std::string& file_name, std::span<const std::uint8_t> pixels, int width, int height);

/// Files that the page is storing for the engine. `co_await` it in a Task.
class IncomingFiles {
 public:
  explicit IncomingFiles(std::shared_ptr<Exchange> exchange) : exchange_(std::move(exchange)) {}
  IncomingFiles(const IncomingFiles&) = delete;
  IncomingFiles& operator=(const IncomingFiles&) = delete;
  ~IncomingFiles() { exchange_->waiting = {}; }

  [[nodiscard]] bool await_ready() const { return exchange_->outcome.has_value(); }
  void await_suspend(std::coroutine_handle<> waiting) { exchange_->waiting = waiting; }
  [[nodiscard]] Result<std::vector<FileRef>> await_resume();

 private:
  std::shared_ptr<Exchange> exchange_;
};

/// Files bundled under assets/, known from then on by their bare names. A zip is unpacked.
[[nodiscard]] IncomingFiles fetch_assets(const std::vector<std::string>& paths);
/// Files made in memory.
[[nodiscard]] IncomingFiles store(const std::vector<OutputFile>& files);
/// The page's answer to either.
void files_stored(int ticket, const Result<std::vector<FileRef>>& files);

/// What follows # in the address, once: empty from then on, also after a reload, so that work begun from it stays.
[[nodiscard]] std::string take_link();
/// The page's own address with this fragment.
[[nodiscard]] std::string address_with(const std::string& fragment);
/// There is no clipboard over plain http.
[[nodiscard]] bool can_copy();
void copy(const std::string& words);

/// A little text that stays in this browser, apart from any project. Empty where there is none.
[[nodiscard]] std::string recall(const std::string& name);
void remember(const std::string& name, const std::string& words);

}  // namespace rootecho::ui::page
