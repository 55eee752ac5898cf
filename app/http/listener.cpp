// All that calls the HTTP library. It is a module, which server/server.cpp loads.
#include <absl/cleanup/cleanup.h>
#include <httplib.h>

#include "core/machine_memory.hpp"
#include "report/json_writer.hpp"
#include "routes/request.hpp"
#include "server/client.hpp"
#include "server/web_files.hpp"

namespace nimber::server {
namespace {

using httplib::Request;
using httplib::Response;
using routes::Allowance;
using routes::Route;

constexpr const char* kAddress = "127.0.0.1";
constexpr std::size_t kLargestBody = 1 << 20;
constexpr std::size_t kLargestAnswer = 64 << 20;
constexpr std::size_t kThreads = 32;

void refuse(Response& response, int status, std::string_view message) {
  response.status = status;
  response.set_content(written_by([&](Output& out) { write_error_json(message, out); }), "application/json");
}

/// The library's own limit misses chunked and compressed bodies, so bytes are counted after decoding.
std::optional<std::string> read_body(const httplib::ContentReader& reader, Response& response) {
  std::string body;
  std::size_t size = 0;
  const bool is_read = reader([&](const char* data, std::size_t count) {
    if ((size += count) <= kLargestBody) body.append(data, count);
    // Reading on for a while lets a client finish sending, and so see the refusal.
    return size <= 32 * kLargestBody;
  });
  if (size > kLargestBody) {
    refuse(response, 413, tr("the body is past the limit of 1 MiB"));
  } else if (!is_read) {
    refuse(response, 400, tr("the body cannot be read or decoded"));
  }
  return is_read && size <= kLargestBody ? std::optional(body) : std::nullopt;
}

/// In pieces, so that growing copies nothing. Its memory counts until it has been sent.
struct AnswerText {
  explicit AnswerText(Budget& shared) : budget(shared), memory(shared) {}

  void require_room(std::size_t more) const {
    if (size + more > kLargestAnswer)
      throw LimitError(tr("past the limit of 64 MiB for an answer; the command line has no such limit"));
    budget.require_room(more, 1);
  }

  void add(std::string_view piece) {
    require_room(piece.size());
    memory.add(piece.size());
    pieces.emplace_back(piece);
    size += piece.size();
  }

  Budget& budget;
  Reservation memory;
  std::vector<std::string> pieces;
  std::size_t size = 0;
};

void respond(const Route& route, const std::string& body, const Client& client, const Allowance& allowance,
             Response& response) {
  // Memory that is free but kept would count against later requests.
  const absl::Cleanup tidy = [] { return_free_memory(); };
  const auto text = std::make_shared<AnswerText>(*allowance.limits.shared);
  Output out([&](std::string_view piece) { text->add(piece); },
             [&](std::size_t more) { text->require_room(more); });
  const auto stop_if_gone = [&](const Progress& /*progress*/) {
    if (client.has_gone()) throw Interrupted();
  };
  if (const auto refusal = routes::answer(route, body, allowance, stop_if_gone, out))
    return refuse(response, refusal->status, refusal->message);
  response.set_content_provider(text->size, "application/json",
                                [text](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                  for (std::string_view piece : text->pieces) {
                                    const std::size_t passed = std::min(offset, piece.size());
                                    offset -= passed;
                                    piece = piece.substr(passed, length);
                                    length -= piece.size();
                                    if (!piece.empty() && !sink.write(piece.data(), piece.size()))
                                      return false;
                                  }
                                  return true;
                                });
}

void send_file(const std::string& path, Response& response) {
  static const std::map<std::string, std::string_view> kTypes{
      {".css", "text/css"},       {".game", "text/plain"},       {".html", "text/html"},
      {".js", "text/javascript"}, {".json", "application/json"}, {".svg", "image/svg+xml"}};
  const std::string_view type = kTypes.at(path.substr(path.rfind('.')));
  response.set_content(std::string(web_files().at(path)), fmt::format("{}; charset=utf-8", type));
}

/// Another site can make a browser send requests here, also under a name of its own that points here.
bool is_from_this_page(const Request& request, int port) {
  const auto is_own = [&](const std::string& name, std::string_view scheme) {
    return std::ranges::any_of(std::array{kAddress, "localhost"}, [&](std::string_view host) {
      return lower_case(name) == fmt::format("{}{}:{}", scheme, host, port) ||
             (port == 80 && name == fmt::format("{}{}", scheme, host));
    });
  };
  return is_own(request.get_header_value("Host"), "") &&
         (!request.has_header("Origin") || is_own(request.get_header_value("Origin"), "http://"));
}

/// Answers all but the POST routes, before any body is read. False if the request is for one of those.
bool handle_early(const Request& request, Response& response, int port) {
  const std::string file = request.path == "/" ? "/index.html" : request.path;
  const bool is_route = routes::find_route(request.path) != nullptr;
  if (!is_from_this_page(request, port)) {
    refuse(response, 403, tr("this server answers only its own page, at http://{}:{}/", kAddress, port));
  } else if (web_files().contains(file) && (request.method == "GET" || request.method == "HEAD")) {
    send_file(file, response);
  } else if (!is_route) {
    refuse(response, 404, tr("there is nothing at this path"));
  } else if (request.method != "POST") {
    response.set_header("Allow", "POST");
    refuse(response, 405, tr("this route takes POST"));
  } else if (request.is_multipart_form_data()) {
    refuse(response, 415, tr("the body must be JSON, not a form"));
  } else {
    return false;
  }
  return true;
}

}  // namespace

/// Has the type of `serve`.
extern "C" void nimber_listen(int port, Allowance allowance,
                              const std::function<void(const std::string&)>& on_listening) {
  share_one_heap();
  httplib::Server server;
  Budget shared({.seconds = 0, .bytes = allowance.limits.bytes, .is_whole_process = true});
  allowance.limits.shared = &shared;
  // A request names its language in its body, so what is refused before that is in the server's.
  const Voice voice = Voice::current();
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  // On a connection that stays open, the unread body of a refused request would pass as the next request.
  server.set_keep_alive_max_count(1);
  // The library drops a client that has read nothing for 5 s, as one in a debugger or a pager does.
  server.set_write_timeout(std::chrono::minutes(10));
  // The library's default lets two servers share a port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    using enum httplib::Server::HandlerResponse;
    const Voice::Scope scope(voice);
    // Browsers ask for Brotli, which the library runs at its slowest setting. Nothing leaves this machine.
    const_cast<Request&>(request).headers.erase("Accept-Encoding");
    // An answer is not kept, so it cannot be fetched in ranges.
    const_cast<Request&>(request).ranges.clear();
    return handle_early(request, response, port) ? Handled : Unhandled;
  });
  for (const Route& route : routes::all_routes()) {
    server.Post(std::string(route.path),
                [&](const Request& request, Response& response, const httplib::ContentReader& reader) {
                  const Voice::Scope scope(voice);
                  if (const auto body = read_body(reader, response))
                    respond(route, *body, Client(request.remote_port), allowance, response);
                });
  }

  const int wanted_port = port;
  port = wanted_port == 0                      ? server.bind_to_any_port(kAddress)
         : server.bind_to_port(kAddress, port) ? port
                                               : -1;
  if (port < 0) {
    throw InputError(
        tr("cannot listen on {} port {}: it is in use, or not allowed; --port 0 picks a free one", kAddress,
           wanted_port));
  }
  on_listening(fmt::format("http://{}:{}/", kAddress, port));
  if (!server.listen_after_bind()) throw InputError(tr("the server's socket has failed"));
}

}  // namespace nimber::server
