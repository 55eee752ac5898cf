#include "server/server.hpp"

#include <absl/cleanup/cleanup.h>
#include <civetweb.h>
#include <zlib.h>

#include <future>
#include <thread>

#include "platform/client_socket.hpp"
#include "platform/machine.hpp"
#include "report/json_writer.hpp"
#include "server/web_files.hpp"

namespace nimber::server {
namespace {

constexpr const char* kAddress = "127.0.0.1";
constexpr std::size_t kLargestBody = 1 << 20;
/// A read or a write gives up after 5 s. A client in a debugger or a pager may pause for this many of those.
constexpr int kMostPauses = 120;

/// An answer in pieces, so that growing copies nothing. Its memory counts until it has been sent.
struct AnswerText {
  explicit AnswerText(Budget& shared) : budget(shared), memory(shared) {}

  void require_room(std::size_t more) const {
    routes::require_sendable(size + more);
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

/// What all requests share.
struct Site {
  routes::Allowance allowance;
  /// A request names its language in its body. Refusals that come earlier use this one.
  Locale locale = Locale::current();
};

/// One request and its response.
class Exchange {
 public:
  Exchange(mg_connection* connection, const Site& site)
      : connection_(connection),
        request_(*mg_get_request_info(connection)),
        site_(site),
        client_(request_.remote_port) {}

  void serve() {
    const std::string_view method = request_.request_method;
    const std::string path = request_.local_uri == nullptr ? "" : request_.local_uri;
    const std::string file = path == "/" ? "/index.html" : path;
    const routes::Route* route = routes::find_route(path);
    if (!is_from_this_page())
      return refuse(
          403, tr("this server answers only its own page, at http://{}:{}/", kAddress, request_.server_port));
    if (web_files().contains(file) && (method == "GET" || method == "HEAD")) return send_file(file);
    if (route == nullptr) return refuse(404, tr("there is nothing at this path"));
    if (method != "POST") return refuse(405, tr("this route takes POST"));
    if (header("Content-Type").starts_with("multipart/form-data"))
      return refuse(415, tr("the body must be JSON, not a form"));
    if (const std::optional<std::string> body = read_body()) answer(*route, *body);
  }

 private:
  [[nodiscard]] std::string header(const char* name) const {
    const char* value = mg_get_header(connection_, name);
    return value == nullptr ? "" : lower_case(value);
  }

  /// Another site can make a browser send requests here, also under a name of its own that points here.
  [[nodiscard]] bool is_from_this_page() const {
    const auto is_own = [port = request_.server_port](const std::string& name, std::string_view scheme) {
      return std::ranges::any_of(std::array{kAddress, "localhost"}, [&](std::string_view host) {
        return name == fmt::format("{}{}:{}", scheme, host, port) ||
               (port == 80 && name == fmt::format("{}{}", scheme, host));
      });
    };
    return is_own(header("Host"), "") &&
           (mg_get_header(connection_, "Origin") == nullptr || is_own(header("Origin"), "http://"));
  }

  /// Empty if the request has been refused.
  std::optional<std::string> read_body() {
    if (header("Expect") == "100-continue") write("HTTP/1.1 100 Continue\r\n\r\n");
    std::string body;
    std::string piece(1 << 16, '\0');
    int count = 0;
    // Reading on for a while lets a client finish sending, and so see the refusal.
    for (std::size_t size = 0;
         size <= 32 * kLargestBody && (count = mg_read(connection_, piece.data(), piece.size())) > 0;
         size += count) {
      if (size <= kLargestBody) body.append(piece, 0, count);
    }
    const std::string encoding = header("Content-Encoding");
    const bool is_read = count >= 0 && (encoding.empty() || encoding == "identity" ||
                                        body.size() > kLargestBody || decompress(body));
    if (body.size() > kLargestBody)
      return refuse(413, tr("the body is past the limit of 1 MiB")), std::nullopt;
    if (!is_read) return refuse(400, tr("the body cannot be read or decoded")), std::nullopt;
    return body;
  }

  /// Decodes gzip or deflate in place, up to just past the limit. Returns whether the stream was whole.
  static bool decompress(std::string& body) {
    std::string plain(kLargestBody + 1, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(body.data());
    stream.avail_in = static_cast<uInt>(body.size());
    stream.next_out = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_out = static_cast<uInt>(plain.size());
    // Adding 32 to the window's bits lets zlib tell the two formats apart.
    const bool is_whole =
        inflateInit2(&stream, MAX_WBITS + 32) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    body = plain.substr(0, stream.total_out);
    inflateEnd(&stream);
    return is_whole;
  }

  void answer(const routes::Route& route, const std::string& body) {
    // Memory that is free but kept would count against later requests.
    const absl::Cleanup tidy = [] { return_free_memory(); };
    AnswerText text(*site_.allowance.limits.shared);
    Output out([&](std::string_view piece) { text.add(piece); },
               [&](std::size_t more) { text.require_room(more); });
    const auto stop_if_gone = [&](const Progress& /*progress*/) {
      if (client_.has_gone()) throw Interrupted();
    };
    const auto refusal = routes::answer(route, body, site_.allowance, stop_if_gone, out);
    return_free_memory();
    if (refusal) return refuse(refusal->status, refusal->message);
    send(200, "application/json", text.pieces);
  }

  void refuse(int status, std::string_view message) {
    send(status, "application/json",
         {written_by([&](Output& out) { write_keyed_json("error", message, out); })});
  }

  void send_file(const std::string& path) {
    static const std::map<std::string, std::string_view> kTypes{
        {".css", "text/css"},       {".game", "text/plain"},       {".html", "text/html"},
        {".js", "text/javascript"}, {".json", "application/json"}, {".svg", "image/svg+xml"}};
    const std::string_view type = kTypes.at(path.substr(path.rfind('.')));
    send(200, fmt::format("{}; charset=utf-8", type), {std::string(web_files().at(path))});
  }

  /// Closes the connection too, or the unread body of a refused request would pass for the next request.
  void send(int status, std::string_view type, const std::vector<std::string>& pieces) {
    std::size_t size = 0;
    for (const std::string& piece : pieces) size += piece.size();
    write(fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\nCache-Control: "
        "no-store\r\n"
        "Content-Security-Policy: default-src 'self'; img-src 'self' data:; frame-ancestors 'none'\r\n"
        "X-Content-Type-Options: nosniff\r\n{}\r\n",
        status, mg_get_response_code_text(connection_, status), type, size,
        status == 405 ? "Allow: POST\r\n" : ""));
    if (std::string_view(request_.request_method) == "HEAD") return;
    for (const std::string& piece : pieces) write(piece);
  }

  void write(std::string_view bytes) {
    while (!bytes.empty() && pauses_ < kMostPauses) {
      const int count = std::max(mg_write(connection_, bytes.data(), bytes.size()), 0);
      pauses_ = count > 0 ? 0 : pauses_ + 1;
      bytes.remove_prefix(count);
    }
  }

  mg_connection* connection_;
  const mg_request_info& request_;
  const Site& site_;
  ClientSocket client_;
  int pauses_ = 0;
};

/// The library's own threads have stacks that are too small for a search.
int on_request(mg_connection* connection) {
  const Site& site = *static_cast<const Site*>(mg_get_user_data(mg_get_context(connection)));
  try {
    std::async(std::launch::async, [&] {
      const Locale::Scope scope(site.locale);
      Exchange(connection, site).serve();
    }).get();
  } catch (const std::exception&) {
    mg_send_http_error(connection, 500, "%s", "");
  }
  return 1;
}

}  // namespace

void serve(int port, routes::Allowance allowance,
           const std::function<void(const std::string&)>& on_listening) {
  share_one_heap();
  Budget shared({.seconds = 0, .bytes = allowance.limits.bytes, .is_whole_process = true});
  allowance.limits.shared = &shared;
  Site site{allowance};

  const std::string address = fmt::format("{}:{}", kAddress, port);
  auto options = std::to_array<const char*>({"listening_ports", address.c_str(), "num_threads", "32",
                                             "request_timeout_ms", "5000", "tcp_nodelay", "1", nullptr});
  mg_callbacks callbacks{};
  callbacks.begin_request = on_request;
  mg_init_library(0);
  mg_context* server = mg_start(&callbacks, &site, options.data());
  if (server == nullptr) {
    throw InputError(
        tr("cannot listen on {} port {}: it is in use, or not allowed; --port 0 picks a free one", kAddress,
           port));
  }
  const absl::Cleanup stop = [&] { mg_stop(server); };
  mg_server_port bound{};
  mg_get_server_ports(server, 1, &bound);
  on_listening(fmt::format("http://{}:{}/", kAddress, bound.port));
  std::promise<void> never;
  never.get_future().wait();
}

}  // namespace nimber::server
