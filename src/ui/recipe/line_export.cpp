// The showing line after its recipe, as a file.
#include "project/pending.hpp"
#include "project/requests/display.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {
namespace {

constexpr std::string_view job_label = "Writing the processed line";

struct Format {
  std::string_view label;
  std::string_view extension;
};

constexpr std::array formats{Format{"DZT", "dzt"}, Format{"SGY", "sgy"}, Format{"NPY", "npy"}, Format{"CSV", "csv"},
                             Format{"PNG", "png"}};

Job download_line(App& app, ExportLine request) {
  page::DownloadInParts file;
  for (int parts = 1; request.part < parts; ++request.part) {
    app.report_progress(job_label, 1.0 * request.part / parts);
    const auto part = co_await ask(app.engine, request, {Urgency::normal, request.line.files.main.key});
    if (!part) co_return failure(part);
    file.append(part->bytes);
    parts = part->parts;
  }
  file.finish(text("{}-processed.{}", without_extension(file_name(request.line.files.main.path)), request.extension));
  co_return Result<void>();
}

class LineExport final : public View {
 public:
  void draw(App& app) override {
    const Line* line = app.line();
    section("This line, processed");
    const float width = share(formats.size());
    for (const Format& format : formats) {
      if (&format != formats.data()) same_line();
      if (!button(format.label, {.width = width, .enabled = line != nullptr}) || line == nullptr) continue;
      app.run(std::string(job_label),
              download_line(app, {line_ref(app.project(), *line), std::string(format.extension)}));
      close_popover();
    }
  }
};

const Registered<ViewEntry> entry{{Slot::export_menu, "Processed line", "download", 90, make_view<LineExport>}};

}  // namespace
}  // namespace rootecho::ui
