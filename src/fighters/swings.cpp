#include "fighters/swings.hpp"

#include "base/fetch.hpp"

#include <glm/gtc/quaternion.hpp>

namespace riposte {

void Swings::sweep(std::span<Fighter* const> swinging) {
    contacts.clear();
    deflectors.clear();
    for (std::size_t n = 0; n < swinging.size(); ++n) {
        Fighter* fighter = swinging[n];
        if (n + 4 < swinging.size()) {
            fetch(swinging[n + 4], Fighter::hot_bytes());
            fetch(swinging[n + 2]->struck.data());
            fetch(&roster_.stage.bodies.at(swinging[n + 2]->id.index));
        }
        const std::vector<TimedWindow>& windows = fighter->playing().windows;
        for (std::uint32_t i = 0; i < windows.size(); ++i) {
            if (windows[i].spans(fighter->tick - 1) && !windows[i].shapes.empty() &&
                timeline_.is_live(*fighter, windows[i])) {
                add(*fighter, i);
            }
        }
    }
    flush_bodies();
    flush_walls();
}

void Swings::add(Fighter& fighter, std::uint32_t index) {
    const TimedWindow& window = fighter.playing().windows[index];
    const auto share_at = [&](float time) {
        return std::clamp((time - clip_time(fighter, 0.0F)) * roster_.stage.clock.rate(), 0.0F, 1.0F);
    };
    const Piece whole{&fighter, index, share_at(window.data.window->start), share_at(window.data.end)};
    place(fighter, window, whole.start, from_);
    place(fighter, window, whole.end, last_);
    const std::uint32_t count = piece_count(fighter, window, whole);
    Piece piece{&fighter, index, whole.start, whole.start};
    for (std::uint32_t i = 1; i <= count; ++i) {
        piece.start = piece.end;
        piece.end =
            whole.start + ((whole.end - whole.start) * static_cast<float>(i) / static_cast<float>(count));
        if (i == count) {
            to_.swap(last_);
        } else {
            place(fighter, window, piece.end, to_);
        }
        add_piece(piece, window);
        from_.swap(to_);
    }
}

void Swings::place(const Fighter& fighter, const TimedWindow& window, float share,
                   std::vector<Ends>& ends) const {
    Mix mix;
    fighter.mix(share, std::min(clip_time(fighter, share), fighter.playback.now.time), mix);
    Poser poser(mix);
    const Vec3 position = fighter.position - (fighter.step * (1.0F - share));
    const Vec3 facing =
        fighter.facing == fighter.facing_before_step
            ? fighter.facing
            : heading_or(glm::mix(fighter.facing_before_step, fighter.facing, share), fighter.facing);
    ends.resize(window.shapes.size());
    // Most shapes hang on one bone, whose frame is then taken into the world only once.
    std::uint32_t bone = no_index;
    Vec3 origin(0.0F);
    glm::mat3 axes(1.0F);
    const auto place = [&](const Mount& mount) {
        if (std::exchange(bone, mount.bone) != mount.bone) {
            const Pose pose = poser.bone(bone);
            const glm::mat3 own = mat3_cast(pose.rotation);
            origin = position + turned(pose.position, facing);
            axes = {turned(own[0], facing), turned(own[1], facing), turned(own[2], facing)};
        }
        return origin + (axes * mount.offset.position);
    };
    for (std::size_t i = 0; i < ends.size(); ++i) {
        ends[i].a = place(window.shapes[i].from);
        ends[i].b = place(window.shapes[i].to);
    }
}

/// One for each baked frame that is played, unless a short step moves no shape by more than its radius.
std::uint32_t Swings::piece_count(const Fighter& fighter, const TimedWindow& window,
                                  const Piece& whole) const {
    const Playing& playing = fighter.playing().body;
    const float start = clip_time(fighter, whole.start);
    const float end = clip_time(fighter, whole.end);
    const float frames =
        (std::max(playing.played(end) - playing.played(start), end - start) * Motion::least_rate) - 0.01F;
    bool is_slow = frames <= 2.0F;
    for (std::size_t i = 0; is_slow && i < from_.size(); ++i) {
        const Vec3 a = last_[i].a - from_[i].a;
        const Vec3 b = last_[i].b - from_[i].b;
        is_slow = std::max(dot(a, a), dot(b, b)) <= window.shapes[i].radius * window.shapes[i].radius;
    }
    constexpr float most = 1024.0F;
    return is_slow ? 1 : static_cast<std::uint32_t>(std::clamp(std::ceil(frames), 2.0F, most));
}

/// The index of the body that the window hit last, which need not be swept again.
std::uint32_t Swings::last_victim(const Fighter& fighter, std::uint32_t window) const {
    if (fighter.struck.empty()) {
        return no_index;
    }
    const Struck& last = fighter.struck.back();
    return last.window == window && last.dodged == 0 && roster_.stage.bodies.find(last.victim) != nullptr
               ? last.victim.index
               : no_index;
}

void Swings::add_piece(const Piece& piece, const TimedWindow& window) {
    const Fighter& fighter = *piece.attacker;
    const Team team = roster_.body_of(fighter).state.team;
    const std::uint32_t spared = last_victim(fighter, piece.window);
    for (std::size_t i = 0; i < window.shapes.size(); ++i) {
        const MountedShape& shape = window.shapes[i];
        if (at_bodies_.count == batch_size || at_walls_.count == batch_size) {
            flush_bodies();
            flush_walls();
        }
        const auto add_to = [&](Sweeps& sweeps) {
            const std::uint32_t at = sweeps.add(from_[i].a, to_[i].a, shape.radius, surface::blocks_weapons);
            if (from_[i].a != from_[i].b || to_[i].a != to_[i].b) {
                sweeps.set_tail(at, from_[i].b - from_[i].a, to_[i].b - to_[i].a);
            }
            return at;
        };
        if (!shape.is_enclosed) {
            const std::uint32_t at = add_to(at_bodies_);
            body_pieces_[at] = piece;
            queries_[at].filter.spared_team = window.data.attack->friendly_fire ? Team{0} : team;
            queries_[at].filter.spared_body = fighter.id;
            queries_[at].wants_all = true;
            slices_[at].start = piece.start;
            slices_[at].end = piece.end;
            slices_[at].spared_body = spared;
        }
        if (shape.hits_walls && roster_.has_level()) {
            wall_pieces_[add_to(at_walls_)] = piece;
        }
        if (window.data.window->deflects) {
            deflectors.push_back(
                {{from_[i].a, from_[i].b, to_[i].a, to_[i].b, shape.radius}, fighter.id, team});
        }
    }
}

void Swings::touch(const Piece& piece, const Contact& contact) {
    const float share = piece.start + ((piece.end - piece.start) * contact.fraction);
    contacts.push_back({piece.attacker, piece.window, clip_time(*piece.attacker, share), contact});
    contacts.back().contact.fraction = share;
}

void Swings::flush_bodies() {
    if (at_bodies_.count > 0) {
        for (const BodyTouch& found : roster_.sweeper.sweep(at_bodies_, queries_, true, slices_)) {
            touch(body_pieces_[found.sweep], roster_.sweeper.contact_of(found));
        }
        at_bodies_.clear();
    }
}

void Swings::flush_walls() {
    if (at_walls_.count > 0) {
        const float floor = Angle::degrees(roster_.rules->walk_max_slope).cos;
        for (const std::uint32_t i : roster_.level.sweep(at_walls_)) {
            if (roster_.level.contact(i).normal.y < floor) {
                touch(wall_pieces_[i], roster_.level.contact(i));
            }
        }
        at_walls_.clear();
    }
}

} // namespace riposte
