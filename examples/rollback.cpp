// Two peers fight for ten minutes over a bad line. Each guesses the other's input, and rolls back when it
// was wrong. With an argument, one has a bug, and the desync is traced.

#include <riposte/formats/sources.hpp>
#include <riposte/riposte.hpp>

#include <array>
#include <cstdio>
#include <map>
#include <random>
#include <stdexcept>

using namespace riposte;

namespace {

constexpr std::uint64_t last_tick = 36'000;
constexpr std::uint64_t input_delay = 2;   // Ticks between a press and its effect, on both sides.
constexpr std::uint64_t most_latency = 12; // A packet takes from one tick to this many, so they overtake.

void give_up(const Problem& problem) {
    throw std::runtime_error(problem.text());
}

/// What a player does in a tick.
struct Pad {
    Vec3 stick{0.0F};
    Buttons held = 0;
    std::uint32_t spell = 0;

    bool operator==(const Pad&) const = default;
};

class Peer {
public:
    World world;
    std::uint64_t replayed_ticks = 0;
    std::uint64_t strikes_simulated = 0;
    std::uint64_t strikes_shown = 0;
    std::uint64_t bullet_hits_shown = 0;
    bool has_bug = false;
    std::vector<Snapshot>* trace = nullptr;

    explicit Peer(const Catalog& catalog) : world(World::create(catalog).value()) {
        const DefId knight = catalog.find<FighterDef>("knight").value()->id;
        const DefId sorcerer = catalog.find<FighterDef>("sorcerer").value()->id;
        fighters_ = {world.add_fighter({knight, {0, 0, -1}, {0, 0, 1}}).value(),
                     world.add_fighter({sorcerer, {0, 0, 1}, {0, 0, -1}}).value()};
    }

    void receive(std::size_t player, std::uint64_t tick, const Pad& pad) {
        if (tick < world.tick() && pad != used_[tick % used_.size()][player]) {
            wrong_from_ = std::min(wrong_from_, tick);
        }
        pads_[player][tick] = pad;
    }

    /// Corrects the past, and steps on to `tick`.
    void advance_to(std::uint64_t tick) {
        if (wrong_from_ < world.tick()) {
            world.restore(past_[wrong_from_ % past_.size()]).or_else(give_up);
        }
        wrong_from_ = UINT64_MAX;
        while (world.tick() < tick) {
            world.save(past_[world.tick() % past_.size()]);
            give_input();
            replayed_ticks += world.step().is_replayed ? 1 : 0;
            fresh_.add(world);
            strikes_simulated += world.events().strikes.size();
            if (trace != nullptr) {
                world.save(trace->emplace_back());
            }
        }
        show(fresh_.events());
        fresh_.clear();
    }

private:
    /// The guess is that a player goes on as last heard of.
    [[nodiscard]] Pad pad_at(std::size_t player, std::uint64_t tick) const {
        const auto later = pads_[player].upper_bound(tick);
        return later == pads_[player].begin() ? Pad{} : std::prev(later)->second;
    }

    void give_input() {
        for (std::size_t player = 0; player < 2; ++player) {
            const Pad& pad = used_[world.tick() % used_.size()][player] = pad_at(player, world.tick());
            const FighterState own = world.fighter(fighters_[player]).value();
            const Vec3 toward = world.body_pose(fighters_[1 - player])->position - own.pose.position;
            const Vec3 stick = (toward * pad.stick.z) + (Vec3(toward.z, 0, -toward.x) * pad.stick.x);
            world.set_input(
                fighters_[player],
                {.stick = stick, .held = pad.held, .target = fighters_[1 - player], .spell = pad.spell});
            if (world.tick() % 600 == 0) { // A new round.
                const float bonus = has_bug && world.tick() == 600 && player == 1 ? -1.0F : 0.0F;
                world.set_vitals(fighters_[player], {own.most.hp + bonus, own.most.fp, own.most.stamina});
            }
        }
    }

    /// A game would start sounds here, and call `CuePlayer::play`.
    void show(const Events& events) {
        strikes_shown += events.strikes.size();
        bullet_hits_shown += events.hits.size();
    }

    std::array<BodyId, 2> fighters_;
    std::array<std::map<std::uint64_t, Pad>, 2> pads_;
    std::array<std::array<Pad, 2>, most_latency> used_{};
    std::array<Checkpoint, most_latency> past_;
    std::uint64_t wrong_from_ = UINT64_MAX;
    FreshEvents fresh_;
};

/// A player who changes their mind five times a second.
Pad next_pad(const Pad& last, std::mt19937& random) {
    constexpr std::array buttons{Button::none,  Button::light, Button::light, Button::heavy,
                                 Button::guard, Button::dodge, Button::cast,  Button::none};
    if (random() % 12 != 0) {
        return last;
    }
    return {{static_cast<float>(random() % 3) - 1.0F, 0.0F, 1.0F},
            bit(buttons[random() % buttons.size()]),
            static_cast<std::uint32_t>(random() % 4)};
}

void play(std::array<Peer, 2>& peers, std::uint64_t ticks) {
    struct Packet {
        std::size_t from;
        std::uint64_t tick;
        Pad pad;
    };
    std::multimap<std::uint64_t, Packet> line; // By the time of arrival.
    std::array<Pad, 2> pads{};
    std::mt19937 random(1);
    for (std::uint64_t now = 0; now < ticks || !line.empty(); ++now) {
        for (std::size_t player = 0; now < ticks && player < 2; ++player) {
            pads[player] = next_pad(pads[player], random);
            peers[player].receive(player, now + input_delay, pads[player]);
            line.emplace(now + 1 + (random() % most_latency),
                         Packet{player, now + input_delay, pads[player]});
        }
        for (; !line.empty() && line.begin()->first <= now; line.erase(line.begin())) {
            const Packet& packet = line.begin()->second;
            peers[1 - packet.from].receive(packet.from, packet.tick, packet.pad);
        }
        for (Peer& peer : peers) {
            peer.advance_to(std::min(now + 1, ticks));
        }
    }
}

} // namespace

int main(int argc, char** /*argv*/) try {
    formats::Sources sources;
    std::vector<Problem> warnings;
    sources.add_builtin().or_else(give_up);
    const Catalog catalog = sources.catalog(warnings).value();
    std::array peers{Peer(catalog), Peer(catalog)};

    if (argc > 1) {
        std::array<std::vector<Snapshot>, 2> traces;
        peers[0].trace = traces.data();
        peers[1].trace = &traces[1];
        peers[1].has_bug = true;
        play(peers, 900);
        const std::optional<Desync> desync = find_desync(catalog, traces[0], traces[1]).value();
        std::printf("%s\n", desync ? desync->text().c_str() : "no desync");
        return 0;
    }

    play(peers, last_tick);
    for (const Peer& peer : peers) {
        std::printf("hash %016jx after %ju ticks and %ju replayed; %ju strikes simulated, %ju shown, %ju of "
                    "them by bullets\n",
                    std::uintmax_t{peer.world.hash()}, std::uintmax_t{peer.world.tick()},
                    std::uintmax_t{peer.replayed_ticks}, std::uintmax_t{peer.strikes_simulated},
                    std::uintmax_t{peer.strikes_shown}, std::uintmax_t{peer.bullet_hits_shown});
    }
    const bool agree = peers[0].world.hash() == peers[1].world.hash();
    std::printf("the peers %s\n", agree ? "agree" : "differ");
    return agree ? 0 : 1;
} catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return 1;
}
