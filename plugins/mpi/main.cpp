// `batch` over many machines that share a file system. Rank 0 plans the batch, and hands each network to
// the next rank that falls idle. It takes networks too, on a second thread.

#include "cli/batch_arguments.hpp"

#include <tbb/task_arena.h>
#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>

#include <atomic>
#include <future>
#include <thread>

namespace edgeprob::cli {
namespace {

namespace mpi = boost::mpi;
using detail::batch_job;
using detail::job_outcome;

constexpr int coordinator = 0;
constexpr int tag = 0;

/// An input and its output. An empty output says that there is no more work.
using job_message = std::pair<std::string, std::string>;

/// Returns the sender. MPI's own waits spin, and would take a core from the work.
int await_message(const mpi::communicator& world, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (const auto waiting = world.iprobe(mpi::any_source, tag)) return waiting->source();
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  throw cancelled();
}

std::size_t ranks_on_this_machine(const mpi::communicator& world) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  return mpi::communicator(machine, mpi::comm_take_ownership).size();
}

void work(const mpi::communicator& world, const detail::batch_settings& settings,
          detail::memory_budget& budget) {
  for (job_message job;;) {
    world.recv(await_message(world, settings.estimating.stop), tag, job);
    if (job.second.empty()) return;
    world.send(coordinator, tag, to_text(run_job({job.first, job.second}, settings, budget)));
  }
}

std::vector<job_outcome> coordinate(const mpi::communicator& world, const std::vector<batch_job>& jobs,
                                    const detail::batch_settings& settings, detail::memory_budget& budget) {
  const std::vector<std::size_t> order = order_of_work(jobs);
  std::vector<job_outcome> outcomes(jobs.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::size_t> job_of_rank(world.size());
  int busy = 0;
  const auto hand_out = [&](int rank) {
    const std::size_t turn = next++;
    if (turn >= jobs.size()) return world.send(rank, tag, job_message());
    const batch_job& job = jobs[job_of_rank[rank] = order[turn]];
    world.send(rank, tag, job_message(job.input, job.output));
    ++busy;
  };
  for (int rank = 1; rank < world.size(); ++rank) hand_out(rank);

  tbb::task_arena arena(tbb::this_task_arena::max_concurrency());
  std::future<void> own_share = std::async(std::launch::async, [&] {
    for (std::size_t turn = next++; turn < jobs.size(); turn = next++) {
      arena.execute([&] { outcomes[order[turn]] = run_job(jobs[order[turn]], settings, budget); });
    }
  });
  for (; busy > 0; --busy) {
    const int rank = await_message(world, settings.estimating.stop);
    std::string outcome;
    world.recv(rank, tag, outcome);
    outcomes[job_of_rank[rank]] = detail::outcome_from_text(outcome);
    hand_out(rank);
  }
  own_share.get();
  return outcomes;
}

class batch_command : public command {
 public:
  void declare(arguments& args) override { batch_.declare(args); }

  exit_status run(terminal& term) override {
    const detail::batch_settings settings = batch_.settings(term, inputs);
    const mpi::environment environment(mpi::threading::funneled, /*abort_on_exception=*/false);
    const mpi::communicator world;
    detail::memory_budget budget(batch_.memory(ranks_on_this_machine(world)));
    if (world.rank() != coordinator) {
      work(world, settings, budget);
      return success;
    }

    detail::batch_plan plan;
    try {
      plan = batch_.plan(settings, term);
    } catch (...) {
      coordinate(world, {}, settings, budget);  // which dismisses the other ranks
      throw;
    }
    return batch_.report(plan.jobs, coordinate(world, plan.jobs, settings, budget), settings, term);
  }

 private:
  batch_arguments batch_;
};

const subcommand<batch_command> registered("batch", "Estimate many networks, on the ranks of an MPI job");

}  // namespace
}  // namespace edgeprob::cli

int main(int argc, char** argv) { return edgeprob::cli::run_program("edgeprob-mpi", argc, argv); }
