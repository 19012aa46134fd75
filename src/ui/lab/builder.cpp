// Build: the student's own scene, with all of its sliders.
#include <algorithm>
#include <array>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/knobs.hpp"
#include "ui/lab/memory.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/opening.hpp"

namespace rootecho::ui::lab {
namespace {

constexpr char under_a_tree[] = {
#embed "assets/scenes/under-a-tree.json"
    , 0};
constexpr char one_root[] = {
#embed "assets/scenes/one-root.json"
    , 0};
constexpr char street_pipes[] = {
#embed "assets/scenes/street-pipes.json"
    , 0};
constexpr char concrete_slab[] = {
#embed "assets/scenes/concrete-slab.json"
    , 0};

const std::vector<Scene>& sample_scenes() {
  static const std::vector<Scene> scenes{scene_from_json(one_root).value(), scene_from_json(under_a_tree).value(),
                                         scene_from_json(street_pipes).value(), scene_from_json(concrete_slab).value()};
  return scenes;
}

constexpr std::array<std::string_view, 3> recipes{"none", echoes_only, "auto"};
constexpr std::string_view solving_label = "Solving the wave equation";

/// The middle of the longest stretch without a target.
double free_position_m(const Scene& scene) {
  std::vector<double> taken{0, scene.line.length_m};
  for (const SceneTarget& target : scene.targets)
    taken.push_back(std::clamp(target.position_m, 0.0, scene.line.length_m));
  std::ranges::sort(taken);
  std::size_t widest = 1;
  for (std::size_t index = 2; index < taken.size(); ++index) {
    if (taken[index] - taken[index - 1] > taken[widest] - taken[widest - 1]) widest = index;
  }
  return (taken[widest - 1] + taken[widest]) / 2;
}

/// All the requests go out at once, so that every worker takes some.
Job solve(App& app, Experiment& experiment) {
  constexpr int traces_per_request = 4;
  const std::string key = experiment.ground_key();
  const int traces = trace_count(experiment.scene().line);
  std::vector<Pending<SolveTraces::Reply>> parts;
  for (int first = 0; first < traces; first += traces_per_request) {
    parts.push_back(
        ask(app.engine, SolveTraces{experiment.scene(), first, std::min(traces_per_request, traces - first)}));
  }
  std::vector<float> solved;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const auto part = co_await parts[index];
    if (!part) co_return failure(part);
    if (experiment.ground_key() != key) co_return Result<void>();
    solved.append_range(*part);
    app.report_progress(solving_label, (index + 1.0) / parts.size());
  }
  experiment.use_solved(std::move(solved));
  co_return Result<void>();
}

enum class Delivery { radar_file, truth_table, line };

Job deliver(App& app, WriteSimulation request, Delivery delivery) {
  const auto written = co_await ask(app.engine, request);
  if (!written) co_return failure(written);
  if (delivery == Delivery::radar_file) page::download(request.file, written->dzt);
  if (delivery == Delivery::truth_table) page::download("scene.truth.csv", written->truth_csv);
  if (delivery == Delivery::line) {
    const std::vector<OutputFile> made{{request.file, written->dzt}};
    auto stored = co_await page::store(made);
    if (!stored) co_return failure(stored);
    open_lines(app, std::move(*stored));
  }
  co_return Result<void>();
}

class Builder final : public Activity {
 public:
  explicit Builder(Experiment& own) : own_(own) {
    if (memory_.set_aside && !check(*memory_.set_aside)) memory_.set_aside.reset();
    own_.load(memory_.scene && check(*memory_.scene) ? *memory_.scene : sample_scenes().front());
  }

  void open(const LabLink& link) override { replace_scene(link.scene); }
  void keep() override {
    memory_.scene = own_.scene();
    memory_.keep();
  }

  void draw_pictures(App& app, const ImRect& area) override {
    const Drawn drawn = own_.draw(app, area, {.movable_targets = true});
    paint_text(drawn.ground.area.GetTR() - ImVec2(0, gap), "Drag what is buried", caption(), {1, 1});
  }

  void draw_panel(App& app) override {
    using enum Knob;
    const Units units = app.project().units;
    draw_scene_choice();
    draw_recipe_choice();
    draw_targets(units);
    if (fold("Soil", true)) {
      draw_knobs(own_, {permittivity, conductivity, unevenness, stones}, units);
      draw_layer(units);
    }
    if (fold("Antenna and line")) draw_knobs(own_, {frequency, separation, height, length, time_window}, units);
    if (fold("Faults of the instrument"))
      draw_knobs(own_, {noise, ringing, phase, gain, clipping, jitter, pace}, units);
    if (const std::string& refusal = own_.refusal(); refusal != told_refusal_ && !ImGui::IsMouseDown(0)) {
      told_refusal_ = refusal;
      if (!refusal.empty()) app.tell(Tone::info, "That is as far as the simulator goes: " + refusal);
    }
  }

  [[nodiscard]] bool has_footer() const override { return true; }

  void draw_footer(App& app) override {
    const float width = share(2);
    const ButtonStyle solver{.icon = "grid-3x3", .width = width, .selected = !own_.solved().empty()};
    if (const Popover menu{"Solver", button("Solver", solver)}) draw_solver(app);
    same_line();
    if (const Popover menu{"Files", button("Files", {.icon = "folder-open", .width = width})}) draw_files(app);
  }

 private:
  /// The lab has no undo, so a scene that took work is set aside.
  void replace_scene(Scene scene) {
    const auto is_showing = [showing = to_wire(own_.scene())](const Scene& other) { return to_wire(other) == showing; };
    if (!is_showing(scene) && std::ranges::none_of(sample_scenes(), is_showing)) memory_.set_aside = own_.scene();
    own_.load(std::move(scene));
  }

  Job open_scene(App& app, FileRef file) {
    auto scene = co_await ask(app.engine, ReadScene{file}, {Urgency::interactive});
    if (!scene) co_return failure(scene);
    replace_scene(std::move(*scene));
    co_return Result<void>();
  }

  void draw_scene_choice() {
    const std::string name = own_.scene().name.empty() ? "Untitled" : own_.scene().name;
    const Popover menu{"Scene", button("Scene: " + name, {"chevron-down", Look::plain, full_width})};
    if (!menu) return;
    for (const Scene& scene : sample_scenes()) {
      if (menu_item(scene.name)) replace_scene(scene);
    }
    if (memory_.set_aside && menu_item("Back to my last scene", "undo-2")) replace_scene(*memory_.set_aside);
  }

  void draw_recipe_choice() {
    int chosen = static_cast<int>(std::ranges::find(recipes, own_.recipe) - recipes.begin());
    if (segmented("Picture", chosen, {"Raw", "Echoes only", "Processed"})) own_.recipe = recipes[chosen];
  }

  void draw_targets(Units units) {
    using enum Knob;
    const float width = share(2);
    if (button("Bury another", {.icon = "plus", .width = width})) {
      Scene scene = own_.scene();
      const double wavelength = wavelength_m(scene.antenna, scene.soil.permittivity);
      scene.targets.push_back({Substance::root, free_position_m(scene), 1.5 * wavelength, wavelength / 8});
      own_.change(std::move(scene));
      own_.selected = static_cast<int>(own_.scene().targets.size()) - 1;
    }
    same_line();
    if (button("Dig it up", {.icon = "trash-2", .width = width, .enabled = own_.selected >= 0})) {
      Scene scene = own_.scene();
      scene.targets.erase(scene.targets.begin() + own_.selected);
      own_.change(std::move(scene));
    }
    if (own_.selected >= 0 && fold("Selected object", true)) {
      draw_knobs(own_, {material, diameter, target_permittivity, crossing, depth, position}, units);
    }
  }

  /// The first layer only; a scene's file may hold more.
  void draw_layer(Units units) {
    Scene scene = own_.scene();
    std::vector<SoilLayer>& layers = scene.soil.layers;
    const double wavelength = wavelength_m(scene.antenna, scene.soil.permittivity);
    bool layered = !layers.empty();
    bool changed = toggle("A layer below", layered);
    if (changed)
      layers.assign(layered ? 1 : 0, {.depth_m = 3 * wavelength, .permittivity = 12, .roughness_m = wavelength / 12});
    if (layered) {
      SoilLayer& layer = layers.front();
      const std::string shown = length_text(layer.depth_m, short_unit(units));
      changed = slider("Layer's depth", layer.depth_m, {wavelength / 2, 6 * wavelength, shown}) || changed;
      changed =
          slider("Layer's permittivity", layer.permittivity, {.low = 1, .high = 30, .logarithmic = true}) || changed;
    }
    if (changed) own_.change(std::move(scene));
  }

  void draw_solver(App& app) {
    if (!own_.solved().empty()) {
      notice(Tone::success, "This is the FDTD solution. Changing the ground returns to the fast model.");
      if (menu_item("Back to the fast model", "rotate-ccw")) own_.use_solved({});
      return;
    }
    note(
        "The fast model adds up the echo of each object alone. FDTD solves Maxwell's equations on a grid: it is far "
        "slower, and includes echoes between objects. It takes every object as crossed at a right angle.");
    const bool solving = std::ranges::contains(app.jobs, solving_label, &RunningJob::label);
    if (menu_item("Solve by FDTD", "play", !solving)) {
      app.run(std::string(solving_label), solve(app, own_));
    }
  }

  void draw_files(App& app) {
    const auto offer = [&](std::string_view label, std::string_view icon, Delivery delivery) {
      if (menu_item(label, icon)) app.run("Writing the line", deliver(app, {own_.scene(), own_.solved()}, delivery));
    };
    if (const auto files = file_button("Open a scene (JSON)", Pick::files, {"folder-open", Look::menu});
        files && !files->empty()) {
      app.run("Opening the scene", open_scene(app, files->front()));
    }
    if (menu_item("Save the scene (JSON)", "save")) page::download("scene.json", scene_to_json(own_.scene(), 2));
    offer("Save the line (DZT)", "download", Delivery::radar_file);
    offer("Save its truth (CSV)", "table", Delivery::truth_table);
    offer("Add the line to the project", "audio-waveform", Delivery::line);
  }

  Experiment& own_;
  Remembered<BuildMemory> memory_{"lab scene"};
  std::string told_refusal_;
};

}  // namespace

std::unique_ptr<Activity> make_builder(Experiment& own) { return std::make_unique<Builder>(own); }

}  // namespace rootecho::ui::lab
