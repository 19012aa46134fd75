// The app as web/page/main.js calls it.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "project/script_transport.hpp"
#include "ui/kit/fonts.hpp"
#include "ui/platform/controls.hpp"
#include "ui/platform/page.hpp"
#include "ui/platform/window.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {
namespace {

using emscripten::val;

bool open_window(const val& host) {
  page::connect(host);
  if (!window::open()) return false;
  load_fonts();
  return true;
}

class ScriptApp {
 public:
  explicit ScriptApp(val scheduler) : transport_(std::move(scheduler)), app_(transport_) {}

  bool frame() { return app_.frame(); }
  void finished(int ticket, const val& outcome) { transport_.finished(ticket, outcome); }
  void progressed(int ticket, double fraction) { transport_.progressed(ticket, fraction); }
  void tell_problem(std::string words) { app_.tell(Tone::error, std::move(words)); }

  /// Files that were dropped, or whose button has gone meanwhile, are opened all the same.
  void files_chosen(ImGuiID control, const val& files) {
    if (controls::is_published(control)) {
      controls::inbox(control).files = files_from(files);
    } else {
      app_.open(files_from(files));
    }
  }

 private:
  ScriptTransport transport_;
  App app_;
};

void files_stored(int ticket, const val& files, const std::string& problem) {
  if (problem.empty()) {
    page::files_stored(ticket, files_from(files));
  } else {
    page::files_stored(ticket, failure(ErrorKind::missing_file, problem));
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(ui) {
  using emscripten::function;
  function("openWindow", &open_window);
  function("restoreContext", &window::restore_context);
  function("filesStored", &files_stored);
  function("press", +[](ImGuiID id) { controls::inbox(id).pressed = true; });
  function("step", +[](ImGuiID id, int steps) { controls::inbox(id).steps += steps; });
  function("type", +[](ImGuiID id, std::string words) { controls::inbox(id).typed = std::move(words); });
  function("focus", +[](ImGuiID id) { controls::inbox(id).focused = true; });
  function("scroll", +[](float x, float y, float distance) { controls::add_scroll({x, y}, distance); });
  emscripten::class_<ScriptApp>("App")
      .constructor<val>()
      .function("frame", &ScriptApp::frame)
      .function("finished", &ScriptApp::finished)
      .function("progressed", &ScriptApp::progressed)
      .function("tellProblem", &ScriptApp::tell_problem)
      .function("filesChosen", &ScriptApp::files_chosen);
}

}  // namespace rootecho::ui
