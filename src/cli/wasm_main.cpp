// The command line as web/node/rootecho.js calls it.
#include <emscripten/bind.h>

#include "cli/command.hpp"
#include "project/script_transport.hpp"

namespace rootecho::cli {
namespace {

using emscripten::val;

class ScriptConsole final : public Console {
 public:
  explicit ScriptConsole(val services) : services_(std::move(services)), transport_(services_["scheduler"]) {}

  void run(const val& arguments) { running_ = run_to_exit(emscripten::vecFromJSArray<std::string>(arguments)); }
  void finished(int ticket, const val& outcome) { transport_.finished(ticket, outcome); }
  void refuse_text(const std::string& problem) { refuse({ErrorKind::unreadable, problem}); }
  void answered(int call, const val& answer) {
    const auto waiting = calls_.extract(call);
    waiting.mapped()->answer = answer;
    waiting.mapped()->caller.resume();
  }

  Transport& engine() override { return transport_; }
  std::string engine_hash() override { return services_["engineHash"].as<std::string>(); }
  void use_workers(int count) override { services_["scheduler"].set("workers", count); }
  void print(std::string_view words) override { services_.call<void>("print", copy_of(words)); }
  void tell(std::string_view line) override { services_.call<void>("tell", std::string(line)); }

  Result<FileRef> file_at(const std::string& path) override {
    return outcome_of(services_.call<val>("fileAt", path), path).transform(file_from);
  }
  Task<Result<std::vector<FileRef>>> files_at(std::string path) override {
    Call call;
    services_.call<void>("filesAt", number(call), path);
    co_return outcome_of(co_await call, path).transform(files_from);
  }
  std::vector<FileRef> files_in(const std::string& folder) override {
    return files_from(services_.call<val>("filesIn", folder));
  }
  Result<Bytes> read(const FileRef& file) override {
    return outcome_of(services_.call<val>("read", file.key), file.path).transform(numbers_from<std::uint8_t>);
  }
  Result<void> write(const std::string& path, std::span<const std::uint8_t> bytes, bool append) override {
    return outcome_of(services_.call<val>("write", path, view_of(bytes), append), path)
        .transform([](const val& /*nothing*/) {});
  }
  void serve(const std::string& host, int port) override { services_.call<void>("serve", host, port); }
  void report_timings() override { services_.call<void>("reportTimings"); }

 private:
  /// A service that answers later, through `answered`.
  struct Call : std::suspend_always {
    val answer;
    std::coroutine_handle<> caller;
    void await_suspend(std::coroutine_handle<> handle) { caller = handle; }
    [[nodiscard]] val await_resume() const { return answer; }
  };

  int number(Call& call) {
    calls_[++last_call_] = &call;
    return last_call_;
  }

  Task<int> run_to_exit(std::vector<std::string> arguments) {
    const int exit_status = co_await run_command_line(*this, std::move(arguments));
    services_.call<void>("exit", exit_status);
    co_return exit_status;
  }

  val services_;
  ScriptTransport transport_;
  std::map<int, Call*> calls_;
  int last_call_ = 0;
  std::optional<Task<int>> running_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(cli) {
  emscripten::class_<ScriptConsole>("CommandLine")
      .constructor<val>()
      .function("run", &ScriptConsole::run)
      .function("finished", &ScriptConsole::finished)
      .function("answered", &ScriptConsole::answered)
      .function("refuse", &ScriptConsole::refuse_text);
}

}  // namespace rootecho::cli
