// How the second half of a fork_join gets to another thread, and how its result gets back.
#include "scenario.hpp"

#include <cstddef>
#include <exception>
#include <functional>
#include <list>
#include <optional>
#include <utility>

#include <workerpool/detail/parallel/offers.hpp>

namespace model {
namespace {

using workerpool::detail::Fork;
using workerpool::detail::Offer;
using workerpool::detail::Team;

struct Half {
  Half(Team& its_team, std::function<void()> its_body)
      : team(its_team), body(std::move(its_body)) {}

  void operator()() const {
    started.add();
    if (body) body();
    runs.write(runs.read() + 1);  // Last, so that only the hand-over can publish it.
  }

  Team& team;
  std::function<void()> body;
  mutable Variable runs;
  mutable Tally started;
  Fork fork{*this, nullptr};
};

// The shipped Offers, called as Member calls it. Member itself is a thread_local variable, which
// fibers would share.
class CheckedOffers {
 public:
  Half& offer(Team& team, std::function<void()> body = {}) {
    Half& half = halves_.emplace_back(team, std::move(body));
    half.runs.write(0);  // Whoever takes the half must see this.
    if (offers_.add(half.fork, team)) ask_for_helper();
    return half;
  }

  // Returns once the half has run, here or elsewhere.
  void join(Half& half) {
    CHECK(!half.fork.is_kept());
    if (offers_.take_back(half.fork, half.team)) {
      half();
    } else {
      while (const std::optional<Offer> other = offers_.take_unless_done(half.fork, half.team)) {
        CHECK(other->team == &half.team);
        run(*other);
      }
      CHECK(half.fork.error != nullptr);
    }
    CHECK(half.runs.read() == 1);
    forbid(half.fork);
  }

  // Leaves the half to another thread, however long that takes.
  void join_once_taken(Half& half) {
    half.started.await(1);
    join(half);
  }

  bool refuses_helpers = false;
  std::size_t most_helpers = 2;

 private:
  void ask_for_helper() {
    if (refuses_helpers) return offers_.helper_refused();
    helpers_.emplace_back([this] {
      const auto delay = choose(2) * workerpool::detail::tuning::helper_delay;
      const auto most = [this] { return most_helpers; };
      while (const std::optional<Offer> taken = offers_.take_or_leave(delay, most)) run(*taken);
    });
  }

  // Every half that is taken fails, so that there is an error to hand back.
  void run(const Offer& taken) {
    taken.fork->call(taken.fork->callable);
    taken.fork->error = std::make_exception_ptr(std::exception());
    offers_.mark_done(*taken.fork);
  }

  workerpool::detail::Offers offers_;
  std::list<Half> halves_;
  std::list<Thread> helpers_;
};

SCENARIO(offer_is_taken_or_taken_back) {
  Team team(1 + one_or_two());
  CheckedOffers offers;
  Half& older = offers.offer(team);
  Half& newer = offers.offer(team);
  offers.most_helpers = choose(3);  // The pool may shrink or close meanwhile.
  offers.join(newer);
  offers.join(older);
  CHECK(team.on_offer() == 0);
  forbid(team);
}

// The only helper is busy with `outer`, so nobody but the waiting owner can take the inner half.
SCENARIO(waiter_takes_only_its_own_teams_offer) {
  Team team(2);
  Team strangers(2);
  CheckedOffers offers;
  Half& outer = offers.offer(team, [&] { offers.join_once_taken(offers.offer(team)); });
  outer.started.await(1);
  Half& foreign = offers.offer(strangers);
  offers.join(outer);
  forbid(team);
  offers.join(foreign);
}

SCENARIO(done_wakes_the_right_waiter) {
  Team first(3);
  Team second(3);
  CheckedOffers offers;
  const auto call = [&](Team& team) {
    offers.join_once_taken(offers.offer(team));
    forbid(team);
  };
  const Thread rival([&] { call(second); });
  call(first);
}

// There is room for one helper, and the first offer's is refused, still there, leaving or gone.
SCENARIO(helper_leaves_against_an_offer) {
  Team team(2);
  CheckedOffers offers;
  offers.refuses_helpers = choose(4) == 0;
  offers.join(offers.offer(team));
  offers.refuses_helpers = false;
  offers.join_once_taken(offers.offer(team));
}

}  // namespace
}  // namespace model
