#include "bullets/laser.hpp"

#include "bullets/collide.hpp"

namespace riposte {
namespace {

constexpr std::uint32_t most_pieces = 64;

/// One laser in one step.
class Caster {
public:
    Caster(Workbench& bench, const Lane& lane, std::vector<Beam>& beams)
        : bench_(bench), stage_(bench.stage), lane_(lane), def_(*lane.kind().source), beams_(beams),
          now_(stage_.clock.now()), query_{victims_of(lane), true} {
        query_.filter.mask = lane.allegiance().is_ghost != 0 ? 0 : query_.filter.mask;
    }

    void cast() {
        const std::uint32_t ticks = lane_.phase_age(now_ + 1);
        const std::uint32_t delay = stage_.clock.ticks(def_.laser.delay);
        const float warning =
            ticks <= delay ? static_cast<float>(delay + 1 - ticks) * stage_.clock.dt() : 0.0F;
        const std::size_t first = beams_.size();
        trace(std::min(def_.laser.length,
                       def_.laser.extend_speed * static_cast<float>(ticks) * stage_.clock.dt()),
              warning);
        if (warning == 0.0F) {
            burn(std::span(beams_).subspan(first));
        }
    }

private:
    [[nodiscard]] bool is_mirror(BodyId body) const {
        return body && bench_.field.is_member(lane_.kind().bounce_group, body);
    }

    [[nodiscard]] bool stops(const Contact& contact) const {
        const Body::State& body = stage_.bodies.at(contact.body.index).state;
        const bool pierces = body.is_object ? def_.pierce.objects : def_.pierce.characters;
        return !body.is_invulnerable && (!pierces || is_mirror(contact.body));
    }

    [[nodiscard]] Contact first_obstacle(const Sweep& sweep) {
        Contact first = sweep.surfaces != 0 ? bench_.level.sweep(sweep) : Contact{};
        bench_.sweeps.clear();
        bench_.sweeps.add(sweep);
        for (const BodyTouch& touch : bench_.bodies.sweep(bench_.sweeps, {&query_, 1}, false)) {
            if (const Contact contact = bench_.bodies.contact_of(touch); stops(contact)) {
                first = std::ranges::min(first, contact, {},
                                         [](const Contact& of) { return std::pair(of.fraction, of.body); });
            }
        }
        return first;
    }

    void trace(float reach, float warning) {
        Vec3 from = lane_.position(now_ + 1);
        Vec3 direction = lane_.direction(now_ + 1);
        std::uint32_t bounces_left = def_.bounce.count < 0 ? most_pieces : def_.bounce.count;
        for (std::uint32_t piece = 1; piece <= most_pieces; ++piece) {
            Contact contact = first_obstacle({.from = from,
                                              .to = from + (direction * reach),
                                              .radius = lane_.radius(),
                                              .surfaces = surfaces_of(def_.pierce)});
            const float share = std::min(contact.fraction, 1.0F);
            const Vec3 to = from + (direction * (reach * share));
            const Vec3 normal = contact ? unit_or(stage_.confined(contact.normal), -direction) : Vec3(0.0F);
            beams_.push_back({bench_.pool.id(lane_), def_.id, from, to, normal, lane_.radius(), warning});
            if (!contact) {
                return;
            }
            const bool uses_bounce = !is_mirror(contact.body);
            const bool bounces =
                !uses_bounce || (bounces_left > 0 && (!contact.body || def_.bounce.off_bodies));
            contact.fraction = 1.0F;
            ends_[end_count_++] = contact;
            if (warning == 0.0F && piece > lane_.notes().bounces && (bounces || !contact.body)) {
                lane_.notes().bounces = piece;
                bench_.incidents.add(lane_, bounces ? Incident::Type::beam_bounce : Incident::Type::beam_end,
                                     contact);
            }
            if (!bounces) {
                return;
            }
            bounces_left -= uses_bounce ? 1 : 0;
            reach *= 1.0F - share;
            from = to + (normal * (contact.depth + (4.0F * skin_at(to))));
            direction = reflected(direction, normal);
        }
    }

    /// Each piece is a capsule, against the bodies as they moved. The first also turns as the beam did.
    void burn(std::span<const Beam> pieces) {
        std::array<Place, most_pieces> places{};
        places.fill(lane_.place());
        bench_.sweeps.clear();
        for (const Beam& piece : pieces) {
            const bool is_first = &piece == pieces.data();
            const Vec3 span = piece.to - piece.from;
            const std::uint32_t i =
                bench_.sweeps.add(is_first ? lane_.position(now_) : piece.from, piece.from, piece.radius, 0);
            bench_.sweeps.set_tail(i, is_first ? lane_.direction(now_) * length(span) : span, span);
            bench_.queries[i] = query_;
        }
        std::vector<Contact>& touched = bench_.contacts;
        touched.clear();
        std::ranges::copy_if(std::span(ends_).first(end_count_), std::back_inserter(touched),
                             [](const Contact& end) { return bool(end.body); });
        for (const BodyTouch& touch : bench_.bodies.sweep(bench_.sweeps, bench_.queries, true)) {
            touched.push_back(bench_.bodies.contact_of(touch));
        }
        std::ranges::sort(touched, {}, [](const Contact& of) {
            return std::tuple(of.body, of.fraction, of.part, of.point.x, of.point.y, of.point.z, of.depth);
        });
        touched.erase(std::ranges::unique(touched, {}, &Contact::body).begin(), touched.end());
        for (const Contact& contact : touched) {
            bench_.incidents.add(lane_, Incident::Type::body, contact);
        }
        find_grazes(bench_, std::span(places).first(pieces.size()));
    }

    Workbench& bench_;
    const Stage& stage_;
    const Lane& lane_;
    const BulletDef& def_;
    std::vector<Beam>& beams_;
    std::uint32_t now_;
    BodyQuery query_;
    std::array<Contact, most_pieces> ends_;
    std::uint32_t end_count_ = 0;
};

} // namespace

void cast_beams(Workbench& bench, Page& page, std::vector<Beam>& beams) {
    for (std::uint32_t index = 0; index < page.count; ++index) {
        Caster(bench, {page, index}, beams).cast();
    }
}

} // namespace riposte
