#include <algorithm>
#include <ranges>

#include "radargram/text.hpp"
#include "ui/cassava/opening.hpp"
#include "ui/cassava/panels.hpp"
#include "ui/graphics/plot.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

/// The mean as a dot on its range, on a scale from 0 to `largest`.
void draw_rank(int place, const GenotypeRank& rank, double largest) {
  constexpr float line_height = 22;
  ImRect area = reserve(2 * line_height + 2 * gap);
  const std::string name = text("{}. {}", place, rank.genotype), value = volume_text(rank.volume.value);
  const std::string range = volume_range_text(rank.volume);
  const std::string ranks =
      rank.best_rank == rank.worst_rank ? "" : text(" · could rank {}–{}", rank.best_rank, rank.worst_rank);
  const std::string basis = text("{}, {}{}", counted(rank.plants, "plant"), counted(rank.scans, "scan"), ranks);
  controls::publish_text(area, text("{}: {} ({}), {}", name, value, range, basis));

  const auto paint_line = [&](std::string_view left, std::string_view right, const Type& type) {
    ImRect line = cut_top(area, line_height);
    paint_text(cut_right(line, measure(right, type).x + gap), right, type, align::right);
    paint_text(line, left, type);
  };
  paint_line(name, value, {.bold = true});
  const ImRect bar = inset(cut_top(area, gap + 2), 0, 1);
  const auto x_of = [&](double volume) {
    return std::lerp(bar.Min.x, bar.Max.x, static_cast<float>(volume / largest));
  };
  fill(bar, theme().raised, gap / 2);
  fill({x_of(rank.volume.low), bar.Min.y, x_of(rank.volume.high), bar.Max.y}, faded(theme().accent, 0.45F), gap / 2);
  canvas().AddCircleFilled({x_of(rank.volume.value), bar.GetCenter().y}, gap * 0.75F, theme().accent);
  paint_line(basis, range, caption());
}

void draw_harvest_plot(const TrialReport& report) {
  Series plants{.mark = Mark::dots};
  for (const PlantEstimate& plant : report.plants) {
    if (!plant.harvested || !plant.volume) continue;
    plants.x.push_back(*plant.harvested);
    plants.y.push_back(plant.volume->value);
  }
  if (plants.x.empty()) return;
  const double end = 1.05 * std::max(std::ranges::max(plants.x), std::ranges::max(plants.y));
  const Series equal{.x = {0, end}, .y = {0, end}, .colour = theme().muted};
  plot("Estimated against harvested", 240, {equal, plants}, {"Harvested", 0, end}, {"Estimated", 0, end});
}

void draw_check(App& app, const RecalibrationCheck& check) {
  const float width = share(2);
  figure("Error before", volume_text(check.error_before), {}, width);
  same_line();
  figure("Error after", volume_text(check.error_after), {}, width);
  fact("Always guessing your mean", volume_text(check.error_of_mean));
  note(
      text("Root-mean-square errors on {} in {}, each scan left out of its own correction. The models' training plants "
           "would score too well.",
           counted(check.plants, "plant"), counted(check.scans, "scan")));
  if (check.error_after >= check.error_before) notice(Tone::info, "Recalibrating does not help on this harvest.");
  if (std::min(check.error_before, check.error_after) >= check.error_of_mean)
    notice(Tone::warning, "On your plants the estimates are no better than their mean.");
  if (bool recalibrated = app.project().cassava.recalibrated; toggle("Use the recalibration", recalibrated))
    app.edit([&](Project& project) { project.cassava.recalibrated = recalibrated; });
}

}  // namespace

void download_plants(const TrialReport& report) { page::download("cassava-plants.csv", report.plants_csv); }
void download_ranking(const TrialReport& report) { page::download("cassava-ranking.csv", report.ranking_csv); }

void draw_ranking_panel(const App& app, const CassavaSession& session) {
  const TrialReport* report = session.assessment.report();
  if (!report) return note("The ranking follows once every scan is measured.");
  if (report->ranking.empty()) {
    return empty_state("trophy", "No genotypes yet",
                       "Open a plant table with a Genotype column, or type each row's genotype under Plant.");
  }
  if (button("Download ranking", {.icon = "download", .width = full_width, .enabled = session.assessment.settled()}))
    download_ranking(*report);
  note(text("Mean root volume with its 90% range, from the radar alone{}: no genotype's name enters its estimate.",
            app.project().cassava.recalibrated && report->check ? " after recalibration" : ""));
  const double largest = std::ranges::max(
      report->ranking | std::views::transform([](const GenotypeRank& rank) { return rank.volume.high; }));
  int place = 0;
  for (const GenotypeRank& rank : report->ranking) {
    const Scope scope(++place);
    draw_rank(place, rank, largest);
  }
  const auto contenders = std::ranges::count(report->ranking, 1, &GenotypeRank::best_rank);
  if (contenders > 1) {
    notice(Tone::info,
           text("The ranges overlap, so any of {} genotypes could be the best. More scans of each narrow them.",
                contenders));
  }
  for (const std::string& warning : report->ranking_warnings) notice(Tone::info, warning);
}

void draw_harvest_panel(App& app, const CassavaSession& session) {
  const TrialReport* report = session.assessment.report();
  if (app.project().cassava.harvest.empty()) {
    paragraph("Dig up some of the scanned plants to check the estimates and fit them to your soil and your unit.");
    note(
        "Download plants, fill in its harvested column, and save it as CSV. A table of ID and RootVolume will do too.");
  } else if (report && report->check) {
    draw_check(app, *report->check);
  } else if (report) {
    notice(Tone::info, sentence(report->no_check));
  }
  const auto files = file_button("Open harvest table", Pick::files, {.icon = "shovel", .width = full_width});
  if (files && !files->empty()) open_harvest(app, files->front());
  if (!report) return;
  for (const std::string& warning : report->harvest_warnings) notice(Tone::warning, warning);
  draw_harvest_plot(*report);
}

void draw_model_panel(App& app, const DescribeModels::Reply& models) {
  const std::vector<std::string> names{"Descriptors", "CNN-LSTM, strips", "CNN-LSTM, crops"};
  if (VolumeModel model = app.project().cassava.model; choice("Volume model", model, names))
    app.edit([&](Project& project) { project.cassava.model = model; });
  section("Error on scans left out of training");
  for (std::size_t index = 0; index < names.size(); ++index) fact(names[index], volume_text(models.errors[index]));
  fact("Descriptors, radar alone", volume_text(models.error_of_radar));
  fact("Genotype and stage alone", volume_text(models.error_of_metadata));
  fact("Always guessing the mean", volume_text(models.error_of_mean));
  notice(Tone::info,
         text("The radar adds little: at best it takes {:.0f}% off the error of knowing only genotype and stage. It "
              "tells rows apart, but hardly the plants within a row.",
              100 * (1 - models.errors.front() / models.error_of_metadata)));
  note(
      "The models were trained on one CGIAR trial, whose volumes come without a unit and average 2.1. Recalibrate on "
      "your own harvest to get your unit.");
}

}  // namespace rootecho::ui
