#include "server/server.hpp"

#include <absl/cleanup/cleanup.h>
#include <httplib.h>

#include "report/json_writer.hpp"
#include "server/routes.hpp"
#include "server/web_files.hpp"

namespace nimber::server {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kAddress = "127.0.0.1";
constexpr const char* kCancelPath = "/page/cancel";
constexpr const char* kJobHeader = "X-Nimber-Job";
constexpr std::size_t kLargestBody = 1 << 20;
constexpr std::size_t kLargestAnswer = 64 << 20;
constexpr std::size_t kThreads = 32;

void refuse(Response& response, int status, std::string_view message) {
  response.status = status;
  response.set_content(written_by([&](Output& out) { write_error_json(message, out); }), "application/json");
}

/// The requests that are running, by the name that the page gave each, so that it can cancel them.
class Jobs {
 public:
  void add(const std::string& job) {
    const std::scoped_lock lock(mutex_);
    wanted_.insert(job);
  }
  void drop(const std::string& job) {
    const std::scoped_lock lock(mutex_);
    wanted_.erase(job);
  }
  bool is_wanted(const std::string& job) {
    const std::scoped_lock lock(mutex_);
    return job.empty() || wanted_.contains(job);
  }

 private:
  std::mutex mutex_;
  std::set<std::string> wanted_;
};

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
    refuse(response, 413, "the body is past the limit of 1 MiB");
  } else if (!is_read) {
    refuse(response, 400, "the body cannot be read or decoded");
  }
  return is_read && size <= kLargestBody ? std::optional(body) : std::nullopt;
}

std::string answer(const Route& route, const Body& body, Limits limits, Budget::Watcher watcher) {
  Session session(body.limits(limits), body.environment(), std::move(watcher));
  std::string text;
  Output out([&](std::string_view piece) {
    if (text.size() + piece.size() > kLargestAnswer)
      throw LimitError("the answer is past the limit of 64 MiB; the command line has no such limit");
    text += piece;
  });
  route.answer(body, session, out);
  out.flush();
  return text;
}

void respond(const Route& route, const std::string& body, const std::string& job, Jobs& jobs, Limits limits,
             Response& response) {
  jobs.add(job);
  const absl::Cleanup drop = [&] { jobs.drop(job); };
  const auto stop_if_cancelled = [&](const Progress& /*progress*/) {
    if (!jobs.is_wanted(job)) throw Interrupted();
  };
  try {
    response.set_content(answer(route, Body(body, route.keys), limits, stop_if_cancelled),
                         "application/json");
  } catch (const LimitError& error) {
    refuse(response, 422, error.what());
  } catch (const Error& error) {
    refuse(response, 400, error.what());
  } catch (const std::bad_alloc&) {
    refuse(response, 422, kOutOfMemory);
  }
}

void send_file(const std::string& path, Response& response) {
  const char* type = path.ends_with(".js")    ? "text/javascript"
                     : path.ends_with(".css") ? "text/css"
                     : path.ends_with(".svg") ? "image/svg+xml"
                                              : "text/html";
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
bool handle_early(const Request& request, Response& response, int port, Jobs& jobs) {
  const std::string file = request.path == "/" ? "/index.html" : request.path;
  const bool is_route = std::ranges::count(routes(), request.path, &Route::path) > 0;
  if (!is_from_this_page(request, port)) {
    refuse(response, 403,
           fmt::format("this server answers only its own page, at http://{}:{}/", kAddress, port));
  } else if (web_files().contains(file) && (request.method == "GET" || request.method == "HEAD")) {
    send_file(file, response);
  } else if (request.path == kCancelPath && request.method == "POST") {
    jobs.drop(request.get_header_value(kJobHeader));
  } else if (!is_route) {
    refuse(response, 404, "there is nothing at this path");
  } else if (request.method != "POST") {
    response.set_header("Allow", "POST");
    refuse(response, 405, "this route takes POST");
  } else if (request.is_multipart_form_data()) {
    refuse(response, 415, "the body must be JSON, not a form");
  } else {
    return false;
  }
  return true;
}

}  // namespace

void serve(int port, Limits limits, const std::function<void(const std::string&)>& on_listening) {
  httplib::Server server;
  Jobs jobs;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  // On a connection that stays open, the unread body of a refused request would pass as the next request.
  server.set_keep_alive_max_count(1);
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
    // Browsers ask for Brotli, which the library runs at its slowest setting. Nothing leaves this machine.
    const_cast<Request&>(request).headers.erase("Accept-Encoding");
    return handle_early(request, response, port, jobs) ? Handled : Unhandled;
  });
  for (const Route& route : routes()) {
    server.Post(std::string(route.path),
                [&](const Request& request, Response& response, const httplib::ContentReader& reader) {
                  if (const auto body = read_body(reader, response))
                    respond(route, *body, request.get_header_value(kJobHeader), jobs, limits, response);
                });
  }

  const int wanted_port = port;
  port = wanted_port == 0                      ? server.bind_to_any_port(kAddress)
         : server.bind_to_port(kAddress, port) ? port
                                               : -1;
  if (port < 0) {
    throw InputError(
        fmt::format("cannot listen on {} port {}: it is in use, or not allowed; --port 0 picks a free one",
                    kAddress, wanted_port));
  }
  on_listening(fmt::format("http://{}:{}/", kAddress, port));
  if (!server.listen_after_bind()) throw InputError("the server's socket has failed");
}

}  // namespace nimber::server
