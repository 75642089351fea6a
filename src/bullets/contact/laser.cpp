#include "bullets/contact/laser.hpp"

#include "bullets/contact/collide.hpp"

namespace riposte {
namespace {

static_assert(page_size <= batch_size);

constexpr std::uint32_t most_pieces = 64;

BodyQuery query_of(const Lane& lane) {
    BodyQuery query{victims_of(lane), true};
    query.filter.mask = lane.allegiance().is_ghost != 0 ? 0 : query.filter.mask;
    return query;
}

} // namespace

void Lasers::cast(Page& page, std::vector<Beam>& beams) {
    legs_.clear();
    pieces_.clear();
    burns_.clear();
    for (std::uint32_t index = 0; index < page.count; ++index) {
        legs_.push_back(first_leg({page, index}));
    }
    for (std::uint32_t number = 1; number <= most_pieces && !legs_.empty(); ++number) {
        find_obstacles(page);
        std::size_t going_on = 0;
        for (std::size_t i = 0; i < legs_.size(); ++i) {
            if (end_leg(page, legs_[i], number, obstacles_[i])) {
                legs_[going_on++] = legs_[i];
            }
        }
        legs_.resize(going_on);
    }
    if (pieces_.size() > page.count) {
        std::ranges::sort(pieces_, {},
                          [](const Piece& piece) { return std::pair(piece.lane, piece.number); });
    }
    std::ranges::transform(pieces_, std::back_inserter(beams), &Piece::beam);

    std::erase_if(pieces_, [](const Piece& piece) { return piece.beam.warning != 0.0F; });
    in_batches(pieces_.size(), [&](std::size_t first, std::size_t count) {
        burn(page, std::span(pieces_).subspan(first, count));
    });
    const auto meeting = [](const Burn& burn) { return std::pair(burn.lane, burn.contact.body); };
    std::ranges::sort(burns_, {}, [&](const Burn& burn) {
        const Contact& of = burn.contact;
        return std::tuple(meeting(burn), of.fraction, of.part, of.point.x, of.point.y, of.point.z, of.depth);
    });
    for (const Burn& burn : std::span(burns_.begin(), std::ranges::unique(burns_, {}, meeting).begin())) {
        bench_.incidents.add({page, burn.lane}, Incident::Type::body, burn.contact);
    }
}

Lasers::Leg Lasers::first_leg(const Lane& lane) const {
    const BulletDef& def = *lane.kind().source;
    const Clock& clock = bench_.stage.clock;
    const std::uint32_t next = clock.now() + 1;
    const std::uint32_t ticks = lane.phase_age(next);
    const std::uint32_t delay = clock.ticks(def.laser.delay);
    return {.lane = lane.index,
            .from = lane.position(next),
            .direction = lane.direction(next),
            .reach =
                std::min(def.laser.length, def.laser.extend_speed * static_cast<float>(ticks) * clock.dt()),
            .warning = ticks <= delay ? static_cast<float>(delay + 1 - ticks) * clock.dt() : 0.0F,
            .bounces_left = def.bounce.count < 0 ? most_pieces : def.bounce.count};
}

bool Lasers::is_mirror(const Kind& kind, BodyId body) const {
    return body && bench_.field.is_member(kind.bounce_group, body);
}

void Lasers::find_obstacles(Page& page) {
    const BulletDef::Pierce& pierce = page.kind->source->pierce;
    const std::uint8_t surfaces = surfaces_of(pierce);
    bench_.sweeps.clear();
    for (const Leg& leg : legs_) {
        const Lane lane{page, leg.lane};
        bench_.queries[bench_.sweeps.add(leg.from, leg.from + (leg.direction * leg.reach), lane.radius(),
                                         surfaces)] = query_of(lane);
    }
    obstacles_.assign(legs_.size(), {});
    if (surfaces != 0) {
        for (const std::uint32_t i : bench_.level.sweep(bench_.sweeps)) {
            obstacles_[i] = bench_.level.contact(i);
        }
    }
    for (const BodyTouch& touch : bench_.bodies.sweep(bench_.sweeps, bench_.queries, false)) {
        const Contact contact = bench_.bodies.contact_of(touch);
        const Body::State& body = bench_.stage.bodies.at(touch.body).state;
        const bool pierces = body.is_object ? pierce.objects : pierce.characters;
        if (!body.is_invulnerable && (!pierces || is_mirror(*page.kind, contact.body))) {
            obstacles_[touch.sweep] =
                std::ranges::min(obstacles_[touch.sweep], contact, {},
                                 [](const Contact& of) { return std::pair(of.fraction, of.body); });
        }
    }
}

bool Lasers::end_leg(Page& page, Leg& leg, std::uint32_t number, Contact obstacle) {
    const Lane lane{page, leg.lane};
    const BulletDef& def = *lane.kind().source;
    const float share = std::min(obstacle.fraction, 1.0F);
    const Vec3 to = leg.from + (leg.direction * (leg.reach * share));
    const Vec3 normal =
        obstacle ? unit_or(bench_.stage.confined(obstacle.normal), -leg.direction) : Vec3(0.0F);
    pieces_.push_back(
        {leg.lane, number, {bench_.pool.id(lane), def.id, leg.from, to, normal, lane.radius(), leg.warning}});
    if (!obstacle) {
        return false;
    }
    const bool uses_bounce = !is_mirror(lane.kind(), obstacle.body);
    const bool bounces = !uses_bounce || (leg.bounces_left > 0 && (!obstacle.body || def.bounce.off_bodies));
    obstacle.fraction = 1.0F;
    if (leg.warning == 0.0F && obstacle.body) {
        burns_.push_back({leg.lane, obstacle});
    }
    if (leg.warning == 0.0F && number > lane.notes().bounces && (bounces || !obstacle.body)) {
        lane.notes().bounces = number;
        bench_.incidents.add(lane, bounces ? Incident::Type::beam_bounce : Incident::Type::beam_end,
                             obstacle);
    }
    leg.bounces_left -= uses_bounce ? 1 : 0;
    leg.reach *= 1.0F - share;
    leg.from = to + (normal * (obstacle.depth + (4.0F * skin_at(to))));
    leg.direction = reflected(leg.direction, normal);
    return bounces;
}

/// Each piece is a capsule, against the bodies as they moved. The first also turns as the beam did.
void Lasers::burn(Page& page, std::span<const Piece> pieces) {
    const std::uint32_t now = bench_.stage.clock.now();
    std::array<Place, batch_size> places{};
    bench_.sweeps.clear();
    for (const auto& [index, number, beam] : pieces) {
        const Lane lane{page, index};
        const Vec3 span = beam.to - beam.from;
        const std::uint32_t i =
            bench_.sweeps.add(number == 1 ? lane.position(now) : beam.from, beam.from, beam.radius, 0);
        bench_.sweeps.set_tail(i, number == 1 ? lane.direction(now) * length(span) : span, span);
        bench_.queries[i] = query_of(lane);
        places[i] = lane.place();
    }
    for (const BodyTouch& touch : bench_.bodies.sweep(bench_.sweeps, bench_.queries, true)) {
        burns_.push_back({pieces[touch.sweep].lane, bench_.bodies.contact_of(touch)});
    }
    find_grazes(bench_, std::span(places).first(pieces.size()));
}

} // namespace riposte
