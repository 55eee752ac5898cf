#include "cli/commands.hpp"
#include "server/server.hpp"

namespace nimber::cli {

ExitCode run_serve(const Invocation& call) {
  constexpr int kDefaultPort = 8470;
  call.expect_words(0);
  const Integer port = call.arguments.number("--port").value_or(kDefaultPort);
  if (port > UINT16_MAX) throw InputError(tr("--port: expected 0 to 65535, found {}", port));
  server::serve(static_cast<int>(word(port)), {call.limits(), !call.arguments.has("--time-limit")},
                [&](const std::string& url) {
                  call.out().line(Locale::current().language == Language::chinese ? url + "?lang=zh" : url);
                  call.out().flush();
                });
  return ExitCode::answered;
}

}  // namespace nimber::cli
