#include "ui/platform/page.hpp"

#include <map>

#include "project/script_values.hpp"
#include "project/wire.hpp"

namespace rootecho::ui::page {
namespace {

using emscripten::val;

val connected_host;
std::map<int, std::shared_ptr<Exchange>> awaited;

IncomingFiles await_files(const char* call, const val& items) {
  static int last_ticket = 0;
  const auto exchange = awaited[++last_ticket] = std::make_shared<Exchange>();
  host().call<void>(call, last_ticket, items);
  return IncomingFiles(exchange);
}

val copies_of(const std::vector<OutputFile>& files) {
  val items = val::array();
  for (const OutputFile& file : files) {
    val item = val::object();
    item.set("path", file.name);
    item.set("bytes", copy_of(file.bytes));
    items.call<void>("push", item);
  }
  return items;
}

}  // namespace

void connect(const val& host) { connected_host = host; }

const val& host() { return connected_host; }

void request_frame(double after_s) { host().call<void>("requestFrame", after_s * 1000); }

CanvasSize fit_canvas() {
  const auto sizes = numbers_from<float>(host().call<val>("fitCanvas"));
  return {{sizes[0], sizes[1]}, {sizes[2], sizes[3]}};
}

void use_colours(ImU32 accent, ImU32 field, ImU32 text) { host().call<void>("useColours", accent, field, text); }

void download(const std::string& file_name, std::span<const std::uint8_t> bytes) {
  host().call<void>("download", file_name, copy_of(bytes));
}

void download(const std::string& file_name, std::string_view words) {
  host().call<void>("download", file_name, copy_of(words));
}

DownloadInParts::DownloadInParts() : parts_(std::make_shared<emscripten::val>(emscripten::val::array())) {}

void DownloadInParts::append(std::span<const std::uint8_t> bytes) {
  parts_->call<void>("push",
                     host().call<emscripten::val>("blobOf", emscripten::val::array(std::vector{copy_of(bytes)})));
}

void DownloadInParts::finish(const std::string& file_name) {
  host().call<void>("download", file_name, host().call<emscripten::val>("blobOf", *parts_));
}

void download_archive(const std::string& file_name, const std::vector<OutputFile>& files) {
  host().call<void>("downloadArchive", file_name, copies_of(files));
}

void download_pixels(const std::string& file_name, std::span<const std::uint8_t> pixels, int width, int height) {
  host().call<void>("downloadPixels", file_name, copy_of(pixels), width, height);
}

Result<std::vector<FileRef>> IncomingFiles::await_resume() {
  return std::move(*exchange_->outcome).transform(from_wire<std::vector<FileRef>>);
}

IncomingFiles fetch_assets(const std::vector<std::string>& paths) {
  return await_files("fetchAssets", val::array(paths));
}

IncomingFiles store(const std::vector<OutputFile>& files) { return await_files("store", copies_of(files)); }

void files_stored(int ticket, const Result<std::vector<FileRef>>& files) {
  if (const auto entry = awaited.extract(ticket))
    entry.mapped()->finish(files.transform(to_wire<std::vector<FileRef>>));
}

std::string take_link() { return host().call<std::string>("takeLink"); }

std::string address_with(const std::string& fragment) { return host().call<std::string>("addressWith", fragment); }

bool can_copy() { return host()["canCopy"].as<bool>(); }

void copy(const std::string& words) { host().call<void>("copy", words); }

std::string recall(const std::string& name) { return host().call<std::string>("recall", name); }

void remember(const std::string& name, const std::string& words) { host().call<void>("remember", name, words); }

}  // namespace rootecho::ui::page
