// Waves: a film of the field in the ground, with the trace that it leaves.
#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"
#include "ui/graphics/image.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/knobs.hpp"
#include "ui/lab/setback.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui::lab {
namespace {

constexpr double film_s = 6, walking_film_s = 2;
constexpr int stops_on_a_walk = 10;

/// Warm where the field is positive, cold where it is negative, and clear where it is still.
ColourImage image_of(const WaveFilm& film, int frame) {
  constexpr ImU32 positive = rgb(0xFFE27A), negative = rgb(0x4CC3FF);
  constexpr int faintest = 6, opacity_per_level = 4;
  const std::size_t size = static_cast<std::size_t>(film.columns) * film.rows;
  std::vector<std::uint8_t> pixels;
  pixels.reserve(4 * size);
  for (const std::int8_t level : std::span(film.pixels).subspan(frame * size, size)) {
    const ImU32 colour = level > 0 ? positive : negative;
    for (const int shift : {IM_COL32_R_SHIFT, IM_COL32_G_SHIFT, IM_COL32_B_SHIFT}) pixels.push_back(colour >> shift);
    pixels.push_back(std::clamp(opacity_per_level * (std::abs(level) - faintest), 0, UINT8_MAX));
  }
  return {std::move(pixels), film.columns, film.rows};
}

class Waves final : public Activity {
 public:
  explicit Waves(Experiment& own) : own_(own) {}

  void draw_pictures(App& app, const ImRect& area) override {
    const Drawn drawn = own_.draw(app, area,
                                  {.movable_targets = true,
                                   .marks_selection = false,
                                   .antenna = true,
                                   .walked_only = walking_,
                                   .trace_room = true});
    follow_antenna(app);
    if (!film_) return;
    play();
    paint_field(drawn.ground);
    if (drawn.picture) paint_recording(*drawn.picture, drawn.trace);
  }

  void draw_panel(App& app) override {
    heading("Watch the pulse");
    paragraph(
        "The pulse spreads into the soil, and each object sends a ring back. The antenna writes what reaches "
        "it as one trace. Drag the antenna or an object, and see what changes.");
    draw_setback(query_);
    if (!film_ && query_.busy() && progress("Solving the wave equation", query_.progress())) query_.cancel();
    if (film_ && slider("Time", played_, {.shown = text("{:.1f} ns", now_ns())})) playing_ = false;
    if (toggle("Walk the line", walking_) && walking_) {
      own_.start_walk(0);
      playing_ = true;
    }
    draw_knobs(own_, {Knob::material, Knob::diameter, Knob::permittivity, Knob::frequency}, app.project().units);
    note("The field and the trace are drawn by their square root, so that faint echoes show beside the direct wave.");
  }

  [[nodiscard]] bool has_footer() const override { return true; }

  void draw_footer(App& /*app*/) override {
    if (icon_button("From the start", "skip-back")) played_ = 0;
    same_line();
    if (!button(playing_ ? "Pause" : "Play", {playing_ ? "pause" : "play", Look::primary, full_width})) return;
    playing_ = !playing_;
    if (playing_ && played_ == 1 && !walking_) played_ = 0;
  }

 private:
  /// On a walk, the next stop is filmed while this one plays.
  void follow_antenna(App& app) {
    const Scene& scene = own_.scene();
    const auto key_at = [&](double position_m) { return own_.ground_key() + to_wire(position_m); };
    if (key_at(own_.antenna_m()) != film_key_) film_.reset();
    const bool at_the_end = own_.antenna_m() > scene.line.length_m - scene.line.trace_spacing_m;
    if (film_ && (!walking_ || at_the_end)) {
      if (played_ == 1) walking_ = playing_ = false;
      return;
    }
    if (!film_ && ImGui::IsMouseDown(0)) return;
    const double stride_m = film_ ? scene.line.length_m / stops_on_a_walk : 0;
    const double position_m = std::min(own_.antenna_m() + stride_m, scene.line.length_m);
    const WaveFilm* filmed = query_.update(app.engine, {scene, position_m});
    if (filmed == nullptr || query_.busy() || (film_ && (played_ < 1 || !playing_))) return;
    own_.move_antenna(position_m);
    film_ = *filmed;
    film_key_ = key_at(position_m);
    image_frame_ = -1;
    played_ = 0;
    playing_ = true;
  }

  void play() {
    constexpr float longest_step_s = 0.1F;
    if (!playing_ || played_ == 1) return;
    const double step_s = std::min(ImGui::GetIO().DeltaTime, longest_step_s);
    played_ = std::min(1.0, played_ + step_s / (walking_ ? walking_film_s : film_s));
    page::request_frame();
  }

  [[nodiscard]] int frame() const { return static_cast<int>(std::lround(played_ * (film_->frames - 1))); }
  /// After time zero.
  [[nodiscard]] double now_ns() const { return film_->times_ns[frame()] - time_zero_ns(own_.scene().antenna); }

  void paint_field(const Chart& ground) {
    const WaveFilm& film = *film_;
    if (std::exchange(image_frame_, frame()) != frame()) image_ = image_of(film, frame());
    const double left_m = film.left_m - film.pixel_m / 2, top_m = film.top_m - film.pixel_m / 2;
    const Clip clip({ground.area.Min - ImVec2(0, air_height), ground.area.Max});
    image_.draw(corners_of({ground.to_screen(left_m, top_m),
                            ground.to_screen(left_m + film.columns * film.pixel_m, top_m + film.rows * film.pixel_m)}));
    for (const SceneTarget& target : own_.scene().targets) paint_buried(ground, target);
    paint_antenna(ground, own_.antenna_m());
  }

  void paint_recording(const Picture& picture, const ImRect& area) const {
    const Scene& scene = own_.scene();
    const ImVec2 pen = place_of(picture, own_.antenna_m(), now_ns());
    {
      const Clip clip(picture.area);
      canvas().AddLine({pen.x, picture.area.Min.y}, pen, ink::found, 2);
      paint_dashes(pen, {picture.area.Max.x, pen.y}, faded(ink::found, 0.6F));
      paint_ring(pen, 5, ink::found);
    }
    fill(area, theme().panel);
    outline(area, theme().line);
    paint_text(ImVec2(area.GetCenter().x, area.Min.y - gap), "Trace", caption(), align::bottom);
    const Clip clip(area);
    const float peak = std::abs(std::ranges::max(film_->trace, {}, [](float value) { return std::abs(value); }));
    std::vector<ImVec2> points;
    for (const float value : film_->trace) {
      const double time_ns =
          points.size() * scene.line.time_window_ns / scene.line.samples - time_zero_ns(scene.antenna);
      if (time_ns > now_ns() || peak == 0) break;
      const float swing = std::copysign(std::sqrt(std::abs(value) / peak), value) * (area.GetWidth() / 2 - 2);
      points.emplace_back(area.GetCenter().x + swing, place_of(picture, 0, time_ns).y);
    }
    canvas().AddPolyline(points.data(), static_cast<int>(points.size()), theme().accent, 0, 1.8F);
    if (!points.empty()) canvas().AddCircleFilled(points.back(), 4, theme().warning);
  }

  Experiment& own_;
  Query<FilmWaves> query_;
  /// Always of the scene as it is, from where the antenna stands.
  std::optional<WaveFilm> film_;
  std::string film_key_;
  ColourImage image_;
  int image_frame_ = -1;
  /// From 0 to 1.
  double played_ = 0;
  bool playing_ = true;
  bool walking_ = false;
};

}  // namespace

std::unique_ptr<Activity> make_waves(Experiment& own) { return std::make_unique<Waves>(own); }

}  // namespace rootecho::ui::lab
