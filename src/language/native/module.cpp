#include "language/native/module.hpp"

#include "planner/tuning.hpp"
#include "search/stop.hpp"

namespace nimber {
namespace {

// Beyond these, compiling would cost more than it saves.
constexpr std::size_t kCompilerBytes = 256 << 20;
constexpr std::size_t kLongestSource = 100'000;

std::atomic<std::size_t> modules_ever_loaded = 0;

struct IdleSink final : MoveSink {
  bool move(WordRow /*state*/, Word /*gain*/) override { return true; }
  bool split(const WordStates& /*states*/) override { return true; }
  bool run(const MoveRun& /*moves*/) override { return true; }
};

}  // namespace

NativeModule::NativeModule(std::function<std::string()> source, Budget& budget)
    : source_(std::move(source)),
      budget_(budget),
      next_poll_(budget.steps_to_interpret().value_or(tuning::kBeforeCompiling)) {}

std::size_t NativeModule::modules_loaded() { return modules_ever_loaded; }

void NativeModule::poll_compiler() {
  next_poll_ = kNoEnd;
  if (!library_ && budget_.has_room(kCompilerBytes, 1)) {
    const std::string source = source_();
    if (source.size() <= kLongestSource)
      library_ = CompiledLibrary::start(std::string(native_prelude()) + source);
  }
  if (!library_) return;
  if (!library_->is_finished(budget_.steps_to_interpret() == 0)) {
    next_poll_ = interpreted_ + tuning::kBetweenLooksAtCompiler;
  } else if ((entry_ = library_->symbol("entry")) != nullptr) {
    *static_cast<decltype(&stop)*>(library_->symbol("stop_in_program")) = &stop;
    ++modules_ever_loaded;
  }
}

void report_native_fault(Interpreter& interpreter, WordRow position, Budget& budget, Side side) {
  const Words copy(position.begin(), position.end());
  IdleSink sink;
  budget.without_counting([&] { interpreter.list_moves(copy, sink, side); });
  throw std::logic_error("machine code met a fault that the interpreter does not");
}

}  // namespace nimber
