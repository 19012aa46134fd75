#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "project/pending.hpp"
#include "project/recipe.hpp"
#include "project/requests/display.hpp"
#include "project/requests/files.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

constexpr std::uint64_t most_recipe_bytes = 1 << 16;

std::string path;
std::string recipe = "auto";
int channel = 0;
std::string output;

/// Words that are steps are taken as steps, and anything else as the name of a file of steps.
Result<std::string> recipe_words(Console& console) {
  const auto steps = parse_recipe(recipe);
  if (steps) return recipe;
  const auto file = one_file(console, recipe);
  if (!file) return recipe.contains('/') || extension_of(recipe) == "txt" ? failure(file) : failure(steps);
  if (file->size > most_recipe_bytes) return failure(ErrorKind::bad_setting, "this is too long for a recipe.", recipe);
  const auto bytes = console.read(*file);
  if (!bytes) return failure(bytes);
  std::string words(bytes->begin(), bytes->end());
  if (const auto in_file = parse_recipe(words); !in_file) return failure(in_file, recipe);
  return words;
}

void tell_warnings(Console& console, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) console.tell(text("rootecho: {}: warning: {}", path, warning));
}

Task<Result<void>> process(Console& console, const Overrides& overrides) {
  const auto words = recipe_words(console);
  if (!words) co_return failure(words);
  const auto files = co_await one_radar_file(console, path);
  if (!files) co_return failure(files);
  const Route route{Urgency::interactive};
  const auto info = co_await ask(console.engine(), DescribeFile{*files, overrides.settings}, route);
  if (!info) co_return failure(info, path);
  tell_warnings(console, info->warnings);

  ExportLine request{{*files, channel, *words, overrides.settings}, extension_of(output)};
  for (int parts = 1; request.part < parts; ++request.part) {
    const auto part = co_await ask(console.engine(), request, route);
    if (!part) co_return failure(part);
    if (request.part == 0) tell_warnings(console, part->warnings);
    if (const auto written = console.write(output, part->bytes, request.part > 0); !written) co_return written;
    parts = part->parts;
  }
  co_return {};
}

const Registered<Command> command{{
    .name = "process",
    .summary = "Process a line, and write it as a picture, an array or a radar file",
    .arguments = {{"FILE", &path, "A radar file", true},
                  {"--recipe", &recipe,
                   "auto, none, steps such as dewow,background,bandpass:200-800,agc, or a file of steps"},
                  {"--channel", &channel, "Counted from 0"},
                  {"-o,--output", &output, "A name that ends in .npy, .png, .dzt, .sgy or .csv", true}},
    .accepts = Accepts::settings,
    .run = process,
}};

}  // namespace
}  // namespace rootecho::cli
