// nimber._core: the library's calls, without the GIL. nimber/__init__.py gives them their public form.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "engine/session.hpp"
#include "function_game.hpp"
#include "integers.hpp"
#include "report/position_fields.hpp"
#include "report/report.hpp"

namespace nimber {
namespace {

namespace py = pybind11;

/// Python runs its signal handlers only when asked, and asking needs the GIL.
Budget::Watcher ctrl_c_watcher() {
  return [interval = Interval(0.05)](const Progress& /*progress*/) mutable {
    if (!interval.is_over()) return;
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  };
}

/// The cells of a table, with the Session whose memory they are.
struct Cells {
  std::shared_ptr<Session> session;
  std::pmr::vector<std::int64_t> cells;
  std::vector<py::ssize_t> shape;
  std::string kind;
  std::int64_t start;
  /// Only for a game on lists: the position of each cell, in JSON.
  std::optional<std::string> positions{};
  /// If the cells are no numbers: what each code stands for.
  std::optional<std::vector<std::string>> words{};
};

void add_rows(Table& table, Cells& result) {
  result.positions = written_by([&](Output& out) {
    JsonWriter json(out);
    json.open('[');
    table.each_row([&](StateView state, Cell cell) {
      // Python's objects will take several times the room of the text.
      table.budget().require_room(out.bytes_written(), 32);
      write_place(words_in(state), table.domain().vocabulary(), json);
      result.cells.push_back(cell.code);
    });
    json.close(']');
  });
  result.shape = {std::ssize(result.cells)};
}

py::object as_tuples(const py::handle& item) {
  if (!py::isinstance<py::list>(item)) return py::reinterpret_borrow<py::object>(item);
  py::list items;
  for (const py::handle inner : item) items.append(as_tuples(inner));
  return py::tuple(items);
}

/// A cell or nested lists of them, with words in place of their codes.
py::object spelled_out(const Cells& table, const py::handle& item) {
  if (!table.words) return py::reinterpret_borrow<py::object>(item);
  if (py::isinstance<py::int_>(item)) {
    const auto code = item.cast<std::int64_t>();
    return code == Cell::kGap ? py::object(py::none()) : py::str((*table.words)[code]);
  }
  py::list items;
  for (const py::handle inner : item) items.append(spelled_out(table, inner));
  return items;
}

constexpr std::array kArgumentNames{Control{"--time-limit", "time_limit"},
                                    Control{"--thorough", "thorough=True"},
                                    Control{"--memory-limit", "memory_limit"}};

/// During a call, the Budget is in scope, and messages name Python's arguments.
struct CallScope {
  explicit CallScope(Session& session) : budget(session.budget()) {}

  Budget::Scope budget;
  Locale::Scope locale{{.controls = kArgumentNames}};
};

class Request {
 public:
  Request(const std::optional<std::string>& rules, py::object moves,
          const std::vector<std::string>& kind_names, Settings settings, bool misere, double seconds,
          std::size_t bytes, unsigned threads)
      : moves_(std::move(moves)), misere_(misere) {
    Environment environment{.settings = std::move(settings)};
    if (rules) environment.rules = rule_text(*rules);
    if (!moves_.is_none()) {
      std::vector<FieldKind> kinds;
      for (const std::string& name : kind_names)
        kinds.push_back(
            static_cast<FieldKind>(std::ranges::find(kFieldKindNames, name) - kFieldKindNames.begin()));
      environment.own_game = [function = py::handle(moves_), kinds](Budget& budget) {
        return make_function_game(function, kinds, budget);
      };
      environment.own_game_takes_text = std::ranges::any_of(kinds, is_text);
    }
    session_ =
        std::make_shared<Session>(Limits{seconds, bytes, threads}, std::move(environment), ctrl_c_watcher());
  }

  std::string solve(const std::string& text, const std::optional<Integer>& max_moves, bool explains,
                    bool conjectures, bool is_winner_only, bool wants_length, bool is_thorough,
                    const std::optional<std::string>& plot) {
    const CallScope scope(*session_);
    const Question question{.misere = misere_,
                            .max_moves = max_moves ? saturated_size(*max_moves) : kAllMoves,
                            .ask = is_winner_only ? Ask::move : Ask::everything,
                            .wants_length = wants_length,
                            .is_thorough = is_thorough || plot.has_value(),
                            .may_conjecture = conjectures};
    const Answer answer = session_->solve(text, {question, explains});
    if (plot) write_file(*plot, thermograph_svg(answer));
    // Python's objects will take several times the room of the text.
    std::string json;
    Output out([&](std::string_view piece) { json += piece; },
               [&](std::size_t more) { session_->budget().require_room(json.size() + more, 4); });
    write_answer_json(answer, out, session_->budget());
    out.flush();
    return json;
  }

  Cells table(const std::string& name, const Integer& from, const Integer& to,
              const std::optional<Integer>& max_length, const std::optional<std::string>& at,
              const std::optional<std::string>& over, const std::optional<std::string>& show) {
    const CallScope scope(*session_);
    Cells result{session_, std::pmr::vector<std::int64_t>(&session_->budget()), {}, "", 0};
    TableRange range = table_range(from, to, misere_, max_length);
    range.show = parse_show(show, "show");
    session_->table(name, {range, std::nullopt, {at, over}}, [&](Table& table) {
      if (table.has_lists()) {
        add_rows(table, result);
      } else {
        result.cells = table.codes();
        result.shape.assign(table.axes(), word(to - from + 1));
      }
      for (std::int64_t& code : result.cells)
        code = code == Cell::kGap ? code : Cell{table.quantity(), code}.number();
      result.kind = plural_of(table.quantity());
      if (has_words(table.quantity())) result.words.emplace(table.words().begin(), table.words().end());
      result.start = word(from);
    });
    session_->forget_games();
    return result;
  }

  std::string pattern(const std::string& name, const std::optional<std::string>& at,
                      const std::optional<std::string>& over, const std::optional<std::string>& certificate,
                      bool is_thorough, bool explains) {
    const CallScope scope(*session_);
    PatternRequest request{
        .misere = misere_, .line = {at, over}, .is_thorough = is_thorough, .explains = explains};
    if (certificate)
      request.on_certificate = [&](const std::string& text) { write_file(*certificate, text); };
    return written_by([&](Output& out) {
      session_->pattern(name, request,
                        [&](const Finding& finding) { write_finding_json(finding, session_->notes(), out); });
    });
  }

  std::string count(const std::string& name, const Integer& to, const std::optional<std::string>& where,
                    const std::optional<std::string>& sum, const Integer& heaps,
                    const std::optional<Integer>& modulus, const std::optional<Integer>& max_length,
                    bool conjectures) {
    const CallScope scope(*session_);
    const Count count =
        session_->count(name, {to, misere_, count_formula(where, "where"), count_formula(sum, "sum"), heaps,
                               modulus, max_length, conjectures});
    return written_by([&](Output& out) { write_count_json(count, session_->notes(), out); });
  }

  /// The user's formulas for a loss and for the value.
  using OwnLaw = std::pair<std::optional<std::string>, std::optional<std::string>>;

  [[nodiscard]] ProblemRequest request_for(const OwnLaw& own) const {
    return {misere_, read_formula(own.second, own.first, "")};
  }

  std::string judge(const std::string& problem, const std::string& input, bool conjectures,
                    const OwnLaw& own) {
    const CallScope scope(*session_);
    const Judged judged = session_->judge_text(problem, request_for(own), input, conjectures);
    return written_by(
        [&](Output& out) { write_judged_json(judged.output, judged.is_conjectured, judged.notes, out); });
  }

  std::string check(const std::string& problem, std::vector<std::string> command, std::uint64_t seed,
                    std::optional<std::string> keep, std::optional<double> seconds_per_run, bool conjectures,
                    const OwnLaw& own) {
    const CallScope scope(*session_);
    const CheckResult result = session_->check(
        problem, request_for(own), {std::move(command), seed, std::move(keep), seconds_per_run, conjectures});
    if (result.failure && result.failure->run.ending == Ending::not_started)
      throw InputError(tr("the program {}", result.failure->run.cause));
    return written_by([&](Output& out) { write_check_json(result, out, session_->budget()); });
  }

  std::string export_solution(const std::string& problem, const std::string& language, const OwnLaw& own) {
    const CallScope scope(*session_);
    return written_by([&](Output& out) {
      write_solution_json(session_->export_solution(problem, request_for(own), export_language(language)),
                          out);
    });
  }

  [[nodiscard]] Notes notes() const { return session_->notes(); }

 private:
  py::object moves_;
  bool misere_;
  std::shared_ptr<Session> session_;
};

py::buffer_info buffer_of(Cells& table) {
  std::vector<py::ssize_t> strides(table.shape.size(), sizeof(std::int64_t));
  for (std::size_t axis = strides.size() - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * table.shape[axis];
  return {table.cells.data(), table.shape, strides};
}

py::object positions_of(const Cells& table) {
  return table.positions ? as_tuples(py::module_::import("json").attr("loads")(*table.positions))
                         : py::none();
}

py::object item_at(const py::object& table, const py::object& at) {
  const py::object cells = py::memoryview(table);
  const auto axes = cells.attr("ndim").cast<std::size_t>();
  const py::tuple indices = py::isinstance<py::tuple>(at) ? at.cast<py::tuple>() : py::make_tuple(at);
  const bool is_slice = !indices.empty() && py::isinstance<py::slice>(indices[0]);
  if (axes == 1 || indices.size() >= axes || (is_slice && indices.size() > 1))
    return spelled_out(table.cast<const Cells&>(), py::object(cells[at]));
  // A memoryview gives no row by its index, but it does give a slice of rows.
  const py::object rows = py::module_::import("builtins").attr("range")(py::len(cells))[indices[0]];
  const py::object wanted =
      is_slice ? py::object(indices[0]) : py::slice(rows, rows + py::int_(1), py::none());
  py::object found = spelled_out(table.cast<const Cells&>(), cells[wanted].attr("tolist")());
  if (!is_slice) found = found[py::int_(0)];
  for (std::size_t i = 1; i < indices.size(); ++i) found = found[indices[i]];
  return found;
}

void define(py::module_& module) {
  module.attr("__version__") = NIMBER_VERSION;
  const py::object error = py::register_exception<Error>(module, "Error");
  py::register_exception<InputError>(module, "InputError",
                                     py::make_tuple(error, py::handle(PyExc_ValueError)));
  py::register_exception<LimitError>(module, "LimitError", error);

  module.def("decimal", [](const Integer& number) { return number.to_string(); });
  module.def("integer", [](std::string_view digits) { return from_digits(digits, 10); });

  py::class_<Cells>(module, "Table", py::buffer_protocol(),
                    "64-bit cells, which numpy.asarray takes without a copy.")
      .def_buffer(buffer_of)
      .def_readonly("kind", &Cells::kind)
      .def_readonly("words", &Cells::words)
      .def_readonly("start", &Cells::start)
      .def_property_readonly("positions", positions_of)
      .def_readonly_static("GAP", &Cell::kGap)
      .def("__len__", [](const Cells& table) { return table.shape[0]; })
      .def("__getitem__", item_at)
      .def("tolist", [](const py::object& table) {
        return spelled_out(table.cast<const Cells&>(), py::memoryview(table).attr("tolist")());
      });

  const py::call_guard<py::gil_scoped_release> without_gil;
  py::class_<Request>(module, "Request")
      .def(py::init<std::optional<std::string>, py::object, std::vector<std::string>, Settings, bool, double,
                    std::size_t, unsigned>())
      .def("solve", &Request::solve, without_gil)
      .def("table", &Request::table, without_gil)
      .def("count", &Request::count, without_gil)
      .def("judge", &Request::judge, without_gil)
      .def("check", &Request::check, without_gil)
      .def("export", &Request::export_solution, without_gil)
      .def("notes", &Request::notes)
      .def("pattern", &Request::pattern, without_gil);
}

}  // namespace
}  // namespace nimber

PYBIND11_MODULE(_core, module) { nimber::define(module); }
