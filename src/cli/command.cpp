#include "cli/command.hpp"

#include <algorithm>
#include <sstream>

#include <CLI/CLI.hpp>

#include "project/names.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

constexpr int wrong_usage = 2;
constexpr int max_threads = 64;

/// The shared options as they are typed.
struct Options {
  Settings settings;
  std::string method;
  std::string sought;
  std::optional<double> min_confidence;
  bool no_refine = false;
  std::optional<double> threads;
  bool timings = false;
};

std::vector<Argument> shared_arguments(Accepts accepts, Options& options) {
  Settings& settings = options.settings;
  std::vector<Argument> arguments;
  if (accepts == Accepts::settings_and_detection) {
    arguments = {
        {"--method", &options.method, "How targets are found", false, {"auto", "segment", "symmetry", "rht", "window"}},
        {"--target", &options.sought, "What is sought; sets the default threshold", false, {"root", "pipe", "rebar"}},
        {"--min-confidence", &options.min_confidence, "Report targets from this confidence on, 0 to 1"},
        {"--no-refine", &options.no_refine, "Skip the waveform fit"},
    };
  }
  if (accepts != Accepts::nothing) {
    const std::vector<Argument> overrides{
        {"--permittivity", &settings.permittivity, "Relative permittivity of the ground"},
        {"--antenna-separation", &settings.antenna_separation_m, "From transmitter to receiver, m"},
        {"--trace-spacing", &settings.trace_spacing_m, "Between traces, m"},
        {"--mark-spacing", &settings.mark_spacing_m, "Between marks, m"},
        {"--line-length", &settings.line_length_m, "From the first trace to the last, m"},
        {"--frequency", &settings.frequency_mhz, "Centre frequency of the antenna, MHz"},
        {"--time-zero", &settings.time_zero_ns, "From the start of the record, ns"},
        {"--time-window", &settings.time_window_ns, "Height of a picture, ns"},
    };
    arguments.insert(arguments.end(), overrides.begin(), overrides.end());
  }
  arguments.push_back({"--threads", &options.threads, "Lines or traces worked on at once"});
  arguments.push_back({"--timings", &options.timings, "Print milliseconds by stage on standard error"});
  return arguments;
}

void declare(CLI::App& app, const Argument& argument) {
  CLI::Option* const option = std::visit(
      [&]<class Value>(Value* value) {
        if constexpr (std::is_same_v<Value, bool>) {
          return app.add_flag(argument.name, *value, argument.help);
        } else {
          return app.add_option(argument.name, *value, argument.help);
        }
      },
      argument.value);
  option->required(argument.required);
  if (!argument.choices.empty()) option->check(CLI::IsMember(argument.choices));
}

Result<Overrides> apply(const Options& options, Console& console) {
  if (const auto checked = check(options.settings); !checked) return failure(checked);
  if (const double confidence = options.min_confidence.value_or(0); !(confidence >= 0 && confidence <= 1)) {
    return failure(ErrorKind::bad_setting, "--min-confidence must be from 0 to 1.");
  }
  if (options.threads) {
    if (!(*options.threads >= 1 && *options.threads <= max_threads)) {
      return failure(ErrorKind::bad_setting, text("--threads must be from 1 to {}.", max_threads));
    }
    console.use_workers(static_cast<int>(*options.threads));
  }
  if (options.timings) console.report_timings();
  return Overrides{
      options.settings,
      {named<Method>(options.method), named<Sought>(options.sought), options.min_confidence, !options.no_refine},
      !options.method.empty(),
      !options.sought.empty()};
}

}  // namespace

Task<int> run_command_line(Console& console, std::vector<std::string> arguments) {
  CLI::App app("Finds buried roots, pipes and bars in ground-penetrating radar files.", "rootecho");
  app.set_version_flag("--version", ROOTECHO_VERSION);
  app.require_subcommand(1);
  Options options;
  auto& commands = Registered<Command>::all();
  std::ranges::sort(commands, {}, &Command::name);
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    for (const Argument& argument : command.arguments) declare(parser, argument);
    for (const Argument& argument : shared_arguments(command.accepts, options)) declare(parser, argument);
  }

  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help, complaint;
    const bool asked_for = app.exit(error, help, complaint) == 0;
    console.print(help.str());
    if (!asked_for) console.tell(text("rootecho: {}", trimmed(complaint.str())));
    co_return asked_for ? 0 : wrong_usage;
  }

  const auto command = std::ranges::find(commands, app.get_subcommands().front()->get_name(), &Command::name);
  const auto overrides = apply(options, console);
  const Result<void> done = overrides ? co_await command->run(console, *overrides) : failure(overrides);
  if (!done) console.refuse(done.error());
  co_return console.status();
}

}  // namespace rootecho::cli
