// nimber._core: the library's calls, without the GIL. nimber/__init__.py gives them their public form.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>

#include "function_game.hpp"
#include "integers.hpp"
#include "report/pattern_report.hpp"
#include "report/solution.hpp"
#include "report/table_report.hpp"
#include "solver/conjecture.hpp"
#include "solver/notation.hpp"
#include "solver/solve.hpp"

namespace nimber {
namespace {

namespace py = pybind11;

/// Python runs its signal handlers only when asked, and asking needs the GIL.
Budget::Watcher ctrl_c_watcher() {
  return [next = std::chrono::steady_clock::now()](const Progress& /*progress*/) mutable {
    const auto now = std::chrono::steady_clock::now();
    if (now < next) return;
    next = now + std::chrono::milliseconds(50);
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  };
}

/// The cells of a table, with the Budget that they were allocated from.
struct Cells {
  std::shared_ptr<Budget> budget;
  std::pmr::vector<std::int64_t> cells;
  std::vector<py::ssize_t> shape;
  std::string kind;
  std::int64_t start;
};

class Request {
 public:
  Request(const std::optional<std::string>& rules, py::object moves, std::size_t arity, Settings settings,
          bool misere, double seconds, std::size_t bytes, unsigned threads)
      : moves_(std::move(moves)),
        misere_(misere),
        budget_(std::make_shared<Budget>(Limits{seconds, bytes, threads}, ctrl_c_watcher())),
        notation_({.settings = std::move(settings),
                   .rules = rules ? std::optional(rule_text(*rules)) : std::nullopt,
                   .own_game = moves_.is_none() ? nullptr : make_function_game(moves_, arity, *budget_)},
                  *budget_) {}

  std::string solve(const std::string& text, const std::optional<Integer>& max_moves, bool explains,
                    bool conjectures) {
    const Question question{.misere = misere_,
                            .max_moves = max_moves ? saturated_size(*max_moves) : kAllMoves};
    const Position position = notation_.position(text);
    notation_.expect_settings_used();
    const Verdict verdict = conjectures ? solve_or_conjecture(position, question, *budget_)
                                        : nimber::solve(position, question, *budget_);
    SolutionReport report{position, verdict};
    if (explains) report.explanation = explain(position, question, verdict, *budget_);
    return written_by([&](Output& out) { report.write_json(out, *budget_); });
  }

  Cells table(const std::string& name, const Integer& from, const Integer& to) {
    Table table(game(name), table_range(from, to, misere_), *budget_);
    Cells result{budget_, table.cells(), std::vector<py::ssize_t>(table.axes(), word(to - from + 1)),
                 fmt::format("{}s", cell_name(table.result())), word(from)};
    for (std::int64_t& cell : result.cells) cell = cell_as_number(table.result(), cell);
    return result;
  }

  std::string pattern(const std::string& name) {
    const Patterns patterns = find_patterns(game(name), misere_, *budget_);
    return written_by([&](Output& out) { write_patterns_json(patterns, out); });
  }

 private:
  GamePointer game(const std::string& name) {
    GamePointer found = notation_.game(name);
    notation_.expect_settings_used();
    return found;
  }

  py::object moves_;
  bool misere_;
  std::shared_ptr<Budget> budget_;
  Notation notation_;
};

py::buffer_info buffer_of(Cells& table) {
  std::vector<py::ssize_t> strides(table.shape.size(), sizeof(std::int64_t));
  for (std::size_t axis = strides.size() - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * table.shape[axis];
  return {table.cells.data(), table.shape, strides};
}

void define(py::module_& module) {
  module.attr("__version__") = NIMBER_VERSION;
  const py::object error = py::register_exception<Error>(module, "Error");
  py::register_exception<InputError>(module, "InputError",
                                     py::make_tuple(error, py::handle(PyExc_ValueError)));
  py::register_exception<LimitError>(module, "LimitError", error);

  module.def("decimal", [](const Integer& number) { return number.to_string(); });
  module.def("integer", [](std::string_view digits) { return from_digits(digits, 10); });

  const auto view = [](const py::object& table) { return py::memoryview(table); };
  py::class_<Cells>(module, "Table", py::buffer_protocol(),
                    "64-bit cells, which numpy.asarray takes without a copy.")
      .def_buffer(buffer_of)
      .def_readonly("kind", &Cells::kind)
      .def_readonly("start", &Cells::start)
      .def("__len__", [](const Cells& table) { return table.shape[0]; })
      .def("__getitem__",
           [=](const py::object& table, const py::object& at) { return py::object(view(table)[at]); })
      .def("tolist", [=](const py::object& table) { return view(table).attr("tolist")(); });

  const py::call_guard<py::gil_scoped_release> without_gil;
  py::class_<Request>(module, "Request")
      .def(py::init<std::optional<std::string>, py::object, std::size_t, Settings, bool, double, std::size_t,
                    unsigned>())
      .def("solve", &Request::solve, without_gil)
      .def("table", &Request::table, without_gil)
      .def("pattern", &Request::pattern, without_gil);
}

}  // namespace
}  // namespace nimber

PYBIND11_MODULE(_core, module) { nimber::define(module); }
