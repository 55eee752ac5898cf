// The other end of a request. Work for a client that has gone is stopped, which is also how the page cancels.
#pragma once

namespace nimber::server {

class Client {
 public:
  /// The library does not hand over a request's socket, so it is found among the open ones by its port.
  explicit Client(int port);

  [[nodiscard]] bool has_gone() const;

 private:
  int socket_ = -1;
};

}  // namespace nimber::server
