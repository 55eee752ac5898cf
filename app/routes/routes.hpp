// What each route does. Those under /api are public; those under /page serve only our own page.
#pragma once

#include "core/output.hpp"
#include "routes/body.hpp"

namespace nimber::routes {

struct Route {
  std::string_view path;
  std::vector<std::string_view> keys;
  void (*answer)(const Body&, Session&, Output&);
};

std::vector<Route> api_routes();
std::vector<Route> page_routes();

// What both kinds ask for in the same way.
void with_table(const Body& body, bool needs_numbers, Session& session, absl::FunctionRef<void(Table&)> use);
void with_finding(const Body& body, Session& session, absl::FunctionRef<void(const Finding&)> use);
Count count_for(const Body& body, Session& session);
void answer_pattern(const Body& body, Session& session, Output& out);
void answer_export(const Body& body, Session& session, Output& out);
void answer_thermograph(const Body& body, Session& session, Output& out);

/// An object with one key.
void write_one(std::string_view key, std::string_view text, Output& out);

}  // namespace nimber::routes
