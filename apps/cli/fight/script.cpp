#include "fight/script.hpp"

#include <cmath>

namespace riposte::cli {
namespace {

using formats::Scene;
using formats::Script;

// Between the two fighters' capsules. A chain goes on after an enemy that it has pushed back.
constexpr float striking_gap = 0.9F;
constexpr float chaining_gap = 1.5F;
constexpr float latest_save = 0.08F; // Into a saving window: any later, and a roll ducks under the blade.

Button button_of(Script script) {
    switch (script) {
    case Script::guard:
        return Button::guard;
    case Script::parry:
        return Button::skill;
    case Script::dodge:
        return Button::dodge;
    case Script::attack:
    case Script::r1:
        return Button::light;
    case Script::r2:
    case Script::charged:
        return Button::heavy;
    case Script::idle:
    case Script::fight:
        break;
    }
    return Button::none;
}

bool swings(Script script) {
    return script == Script::r1 || script == Script::r2 || script == Script::charged;
}

/// It looks close by first, so that a crowd costs each of its fighters no more than a duel.
BodyId enemy_in_sight(World& world, BodyId self) {
    for (const float range : {4.0F, 20.0F, 100.0F}) {
        if (const BodyId enemy = world.nearest_enemy(self, range)) {
            return enemy;
        }
    }
    return {};
}

const WindowData* first_window(const MoveData& move, WindowType type) {
    const auto found = std::ranges::find_if(move.windows, [&](const WindowData& data) {
        return data.window->type == type && data.window->state == 0;
    });
    return found != move.windows.end() ? &*found : nullptr;
}

const MoveData* move_named(std::span<const MoveData> moves, std::string_view name) {
    // A fighter's state spells its move exactly, and that is asked for on each tick.
    auto found = std::ranges::find_if(moves, [&](const MoveData& data) { return data.move->name == name; });
    if (found == moves.end()) {
        found = std::ranges::find_if(moves,
                                     [&](const MoveData& data) { return same_name(data.move->name, name); });
    }
    return found != moves.end() ? &*found : nullptr;
}

/// How much sooner to parry than for the middle of the swing. A blade mostly lands early in its window, so a
/// parry far shorter than that has to open with it.
float haste_for(std::span<const MoveData> own, const MoveData* swing) {
    const WindowData* attack = swing != nullptr ? first_window(*swing, WindowType::attack) : nullptr;
    for (const MoveData& move : own) {
        if (const WindowData* parry = first_window(move, WindowType::parry);
            parry != nullptr && attack != nullptr) {
            const float spare = (attack->end - attack->window->start) - (parry->end - parry->window->start);
            return spare > parry->end - parry->window->start ? spare / 2 : 0.0F;
        }
    }
    return 0.0F;
}

} // namespace

std::uint64_t ticks_in(float seconds, const World& world) {
    return static_cast<std::uint64_t>(std::llround(double{seconds} / world.tick_seconds()));
}

Player::Player(const Scene::Fighter& part, const FighterDef& fighter, Moves moves)
    : script_(part.does), locks_on_(part.locks_on), radius_(fighter.radius), moves_(std::move(moves)),
      waiting_(part.input.size()) {
    std::vector<Scene::Step> steps = part.input;
    std::ranges::stable_sort(steps, std::greater(), &Scene::Step::at);
    steps_ = std::make_shared<const std::vector<Scene::Step>>(std::move(steps));
}

Result<Player> Player::create(const Scene::Fighter& part, const FighterDef& fighter, Moves moves,
                              DefId opponent) {
    Player player(part, fighter, std::move(moves));
    if (opponent != no_def) {
        player.opponent_ = opponent;
    } else if (part.does == Script::attack) {
        player.opponent_ = id_from_name("practice attack");
    } else if (part.does == Script::fight) {
        player.opponent_ = fighter.opponent.id;
        if (player.opponent_ == no_def) {
            return fail("", row_place("fighter", fighter) + " has no opponent to fight for it",
                        "set its `opponent`, or choose another script");
        }
    }
    if (opponent == no_def && !player.find_move()) {
        return fail("",
                    row_place("fighter", fighter) + " has no move for the script '" +
                        std::string(formats::script_names.at(static_cast<std::size_t>(part.does))) + "'",
                    "choose another script or another weapon");
    }
    return player;
}

bool Player::find_move() {
    const Button button = button_of(script_);
    const bool is_timed = script_ == Script::parry || script_ == Script::dodge;
    const WindowType saving = script_ == Script::parry ? WindowType::parry : WindowType::invulnerable;
    for (const MoveData& data : *moves_) {
        for (const Transition& transition : data.set->transitions) {
            if (transition.press != button && transition.hold != button) {
                continue;
            }
            if (!is_timed) {
                return true;
            }
            if (const WindowData* window = first_window(*move_named(*moves_, transition.to), saving)) {
                lead_ =
                    std::min((window->window->start + window->end) / 2, window->window->start + latest_save);
                return true;
            }
        }
    }
    return button == Button::none;
}

std::optional<float> Player::seconds_to_strike(const FighterState& self) const {
    const MoveData* move = move_named(*moves_, self.move);
    const WindowData* attack = move != nullptr ? first_window(*move, WindowType::attack) : nullptr;
    if (attack == nullptr || self.time >= attack->window->start) {
        return std::nullopt;
    }
    const WindowData* parryable = first_window(*move, WindowType::parryable);
    const float end = parryable != nullptr ? std::min(parryable->end, attack->end) : attack->end;
    return ((attack->window->start + end) / 2) - self.time;
}

Input Player::scripted_input(const FighterState& self, const FighterState& enemy, const Player& its_player,
                             float tick_seconds) const {
    const Buttons button = bit(button_of(script_));
    const Vec3 line = (enemy.pose.position - self.pose.position) * Vec3(1, 0, 1);
    const Vec3 toward = line / std::max(length(line), 1.0e-3F);
    Input input;
    if (swings(script_)) {
        const bool is_near =
            length(line) - radius_ - its_player.radius_ <= (self.is_free ? striking_gap : chaining_gap);
        const bool is_ready = self.is_free || (self.is_in(WindowType::cancel) && self.hit_stop == 0);
        // These scripts measure plain hits, so they let a chance for a riposte pass.
        const bool is_fair =
            !enemy.is_in(WindowType::invulnerable) &&
            first_window(*move_named(*its_player.moves_, enemy.move), WindowType::exposed) == nullptr;
        input.stick = is_near ? Vec3(0.0F) : toward;
        input.pressed = is_near && is_ready && is_fair ? button : Buttons{0};
        input.held = script_ == Script::charged && !self.is_free && !is_ready ? button : Buttons{0};
    } else if (script_ == Script::parry || script_ == Script::dodge) {
        const float haste =
            script_ == Script::parry ? haste_for(*moves_, move_named(*its_player.moves_, enemy.move)) : 0.0F;
        if (self.is_free &&
            its_player.seconds_to_strike(enemy).value_or(unlimited) <= lead_ + haste + (tick_seconds / 2)) {
            input.pressed = button;
            input.stick = script_ == Script::dodge ? toward : Vec3(0.0F);
        }
    }
    return input;
}

std::optional<Input> Player::timed_input(const World& world) {
    const auto first_tick = [&](const Scene::Step& step) { return ticks_in(step.at, world); };
    std::erase_if(active_, [&](const Scene::Step& step) {
        return ticks_in(step.at + step.hold, world) <= world.tick();
    });
    Input input;
    for (; waiting_ > 0 && first_tick((*steps_)[waiting_ - 1]) <= world.tick(); --waiting_) {
        const Scene::Step& step = active_.emplace_back((*steps_)[waiting_ - 1]);
        input.pressed |= bit(step.button);
        spell_ = step.button == Button::cast ? static_cast<std::uint32_t>(step.spell) : spell_;
    }
    for (const Scene::Step& step : active_) {
        input.held |= bit(step.button);
        input.stick += step.stick;
    }
    return active_.empty() ? std::nullopt : std::optional(input);
}

void Player::play(World& world, BodyId self, std::span<const Player> players) {
    const BodyId enemy = enemy_in_sight(world, self);
    has_enemy_ = static_cast<bool>(enemy);
    std::optional<Input> input = timed_input(world);
    if (const bool plays = opponent_ != no_def && !input; plays != std::exchange(opponent_plays_, plays)) {
        world.set_opponent(self, plays ? opponent_ : no_def);
    }
    if (opponent_plays_) {
        return;
    }
    if (!input && enemy) {
        input = scripted_input(*world.fighter(self), *world.fighter(enemy),
                               players[*world.body_user_data(enemy)], world.tick_seconds());
    }
    Input given = input.value_or(Input{});
    given.held |= script_ == Script::guard && active_.empty() ? bit(Button::guard) : Buttons{0};
    given.target = locks_on_ ? enemy : BodyId{};
    given.spell = spell_;
    world.set_input(self, given);
}

bool Player::has_more_to_do() const {
    return waiting_ > 0 || !active_.empty() || (has_enemy_ && (opponent_ != no_def || swings(script_)));
}

} // namespace riposte::cli
