// Under the selected target: the waveform fit behind its size, and how well the digs agree.
#include <algorithm>
#include <cmath>

#include "project/requests/waveform.hpp"
#include "radargram/text.hpp"
#include "ui/graphics/image.hpp"
#include "ui/graphics/plot.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/query.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {
namespace {

constexpr float picture_height = 130;
constexpr float plot_height = 170;

void draw_digs(App& app, const std::vector<DigCheck>& digs) {
  if (digs.empty()) return;
  const auto length = [&](double metres) { return length_text(metres, short_unit(app.project().units)); };
  section("Digs, each left out in turn");
  for (const DigCheck& dig : digs) {
    fact(text("No. {}, {} {}", dig.target_id, length(dig.dug_m), dig.of_diameter ? "thick" : "deep"),
         text("{} ({:+.0f}%)", length(dig.predicted_m), 100 * (dig.predicted_m / dig.dug_m - 1)));
  }
  const Findings& findings = *app.findings();
  if (findings.velocity_source != VelocitySource::digs || app.project().lines.size() < 2) return;
  if (button("Use this velocity for all lines", {.width = full_width})) {
    const double permittivity = permittivity_from_velocity(*findings.velocity_m_per_ns);
    app.edit([&](Project& project) { project.settings.permittivity = permittivity; });
  }
}

void draw_outline(const FitEvidence& evidence, const Target& target, Units units) {
  const bool metric = units == Units::metric;
  const double per_radius_m = 2 / (metric ? 0.01 : metres_per_inch);
  Series outline{.name = "This echo alone, 90%"},
      chosen{.name = "With the line", .colour = theme().warning, .mark = Mark::dots};
  for (const SizeAndSpeed& point : evidence.outline) {
    outline.x.push_back(point.radius_m * per_radius_m);
    outline.y.push_back(point.velocity_m_per_ns);
  }
  if (target.radius_m.value) {
    chosen.x = {*target.radius_m.value * per_radius_m};
    chosen.y = {target.velocity_m_per_ns.value_or(0)};
  }
  plot("Sizes and velocities that fit", plot_height, {outline, chosen}, {metric ? "Diameter (cm)" : "Diameter (in)"},
       {"Velocity (m/ns)"});
}

class FitEvidenceView final : public View {
 public:
  void draw(App& app) override {
    const Target* const target = app.selected_target();
    const Line* const line = app.line();
    if (target == nullptr || !app.analysis.status(line->id).finished) return;
    if (const std::pair subject(line->id, target->id); std::exchange(subject_, subject) != subject) query_.reset();
    const ExplainTarget request{{line_ref(app.project(), *line), app.project().detection, line->edits}, target->id};
    const auto* const reply = query_.update(app.engine, request, {Urgency::normal, line->files.main.key});
    if (reply == nullptr) return;
    if (query_.take_news()) make_images(reply->evidence.pictures);

    draw_digs(app, reply->digs);
    const FitEvidence& evidence = reply->evidence;
    if (evidence.pictures.data.empty()) return;
    section("Waveform fit");
    draw_images(app.place.colours);
    fact("Echo explained", text("{:.0f}%", 100 * evidence.explained));
    fact("Best match", evidence.permittivity ? text("permittivity {:.0f}", *evidence.permittivity) : "metal");
    draw_outline(evidence, *target, app.project().units);
  }

 private:
  void make_images(const WaveformPictures& pictures) {
    std::vector<float> difference(pictures.data.size());
    std::ranges::transform(pictures.data, pictures.model, difference.begin(), std::minus());
    peak_ = 0;
    for (const float value : pictures.model) peak_ = std::max(peak_, std::abs(value));
    images_.clear();
    if (pictures.data.empty()) return;
    for (const auto& values : {pictures.data, pictures.model, difference}) {
      images_.emplace_back(values, pictures.columns, pictures.rows);
    }
  }

  void draw_images(ColourMap colours) const {
    const float width = share(3);
    for (const FloatImage& image : images_) {
      if (&image != &images_.front()) same_line();
      image.draw(reserve(picture_height, width), {colours, -peak_, peak_});
    }
    note("The data less its neighbours, the model, and their difference.");
  }

  Query<ExplainTarget> query_;
  std::pair<int, int> subject_;
  std::vector<FloatImage> images_;
  float peak_ = 1;
};

const Registered<ViewEntry> entry{{Slot::target_detail, "Waveform fit", {}, 10, make_view<FitEvidenceView>}};

}  // namespace
}  // namespace rootecho::ui
