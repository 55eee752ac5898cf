// The other end of a request. Work for a client that has gone is stopped, which is also how the page cancels.
#pragma once

namespace nimber {

class ClientSocket {
 public:
  /// The HTTP library does not hand over a request's socket, so it is found among the open ones by its port.
  explicit ClientSocket(int port);

  [[nodiscard]] bool has_gone() const;

 private:
  int socket_ = -1;
};

}  // namespace nimber
