#include "cli/batch_arguments.hpp"

namespace edgeprob::cli {
namespace {

class batch_command : public command {
 public:
  void declare(arguments& args) override { batch_.declare(args); }

  exit_status run(terminal& term) override {
    const detail::batch_settings settings = batch_.settings(term, inputs);
    const detail::batch_plan plan = batch_.plan(settings, term);
    detail::memory_budget budget(batch_.memory());
    return batch_.report(plan.jobs, detail::run_batch(plan.jobs, settings, budget), settings, term);
  }

 private:
  batch_arguments batch_;
};

const subcommand<batch_command> registered("batch", "Estimate many networks, side by side");

}  // namespace
}  // namespace edgeprob::cli
