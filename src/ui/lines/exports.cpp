// The table of targets, and the radargram with them drawn on it.
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/lines/overlay.hpp"
#include "ui/lines/review.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

constexpr std::string_view table_job = "Finishing the targets";
constexpr ImVec2 picture_size{1200, 700};

std::string stem_of(const Line& line) { return std::string(without_extension(file_name(line.files.main.path))); }

/// Lines that the background work has not finished are finished here, so the table never depends on when it is asked
/// for.
Job download_targets(App& app, Project project) {
  const std::uint64_t revision = app.history.revision();
  WriteTargets table;
  for (const Line& line : project.lines) {
    app.report_progress(table_job, 1.0 * (&line - project.lines.data()) / project.lines.size());
    const Analysis::Status& status = app.analysis.status(line.id);
    if (status.finished && status.reply && app.history.revision() == revision) {
      table.lines.push_back({line.files.main.path, line.channel, status.reply->findings});
      continue;
    }
    const FindTargets request{line_ref(project, line), project.detection, line.edits};
    if (auto found = co_await ask(app.engine, request, {Urgency::normal, line.files.main.key})) {
      table.lines.push_back({line.files.main.path, line.channel, std::move(found->findings)});
    } else {
      app.tell(Tone::warning, text("{} is not in the table: {}", line.files.main.path, found.error().cause));
    }
  }
  const auto csv = co_await ask(app.engine, table, {Urgency::interactive});
  if (!csv) co_return failure(csv);
  page::download(project.lines.size() == 1 ? stem_of(project.lines.front()) + "-targets.csv" : "targets.csv", *csv);
  co_return Result<void>();
}

std::string summary_of(const App& app) {
  const Findings* findings = app.findings();
  if (findings == nullptr) return {};
  std::string count = counted(kept_count(*findings), "target");
  if (!findings->velocity_m_per_ns) return count;
  return text("{}, with depths to their tops at {:.4f} m/ns", count, *findings->velocity_m_per_ns);
}

class Exports final : public View {
 public:
  void draw(App& app) override {
    const bool has_lines = app.line() != nullptr;
    if (menu_item("Targets (CSV)", "table", has_lines))
      app.run(std::string(table_job), download_targets(app, app.project()));
    if (menu_item("Annotated picture (PNG)", "image", has_lines)) picture_ = std::make_shared<RadargramView>();
  }

  /// The picture has a view of its own, and is saved once that has its tiles.
  void update(App& app) override {
    if (app.line() == nullptr) picture_.reset();
    if (!picture_) return;
    picture_->show(app.engine, shown_line(app));
    picture_->view = app.place.view;
    if (!picture_->load(picture_size.x)) return;
    app.save_picture(stem_of(*app.line()) + ".png", picture_size,
                     [&app, picture = std::move(picture_)](const ImRect& area) { paint_picture(app, *picture, area); });
  }

 private:
  static void paint_picture(const App& app, RadargramView& picture, ImRect area) {
    if (app.line() == nullptr) return;
    fill(area, theme().panel);
    area = inset(area, gap, gap);
    const ImRect title = inset(cut_top(area, touch_size), gap, 0);
    paint_text(title, name_of(app.project(), *app.line()), {heading_type, 0, true});
    paint_text(title, summary_of(app), {.colour = theme().muted}, align::right);
    RadargramStyle style = radargram_style(app, app.findings());
    style.interactive = false;
    const auto scene = picture.draw(area, style);
    if (scene && app.findings() != nullptr) paint_targets(*scene, *app.findings(), nullptr, app.project().units);
  }

  std::shared_ptr<RadargramView> picture_;
};

const Registered<ViewEntry> entry{{Slot::export_menu, "Targets", "table", 10, make_view<Exports>}};

}  // namespace
}  // namespace rootecho::ui
