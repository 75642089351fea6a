#pragma once

#include "bullets/contact/workbench.hpp"

namespace riposte {

/// Casts lasers' beams, a page at a time, with the working memory of one thread.
class Lasers {
public:
    explicit Lasers(Workbench& bench) : bench_(bench) {}

    /// After flight: adds the page's beams, and the incidents of what they touch.
    void cast(Page& page, std::vector<Beam>& beams);

private:
    /// A straight stretch that is yet to be swept.
    struct Leg {
        std::uint32_t lane;
        Vec3 from;
        Vec3 direction;
        float reach;
        float warning;
        std::uint32_t bounces_left;
    };
    struct Piece {
        std::uint32_t lane;
        std::uint32_t number; ///< Along its beam, from 1.
        Beam beam;
    };
    struct Burn {
        std::uint32_t lane;
        Contact contact;
    };

    [[nodiscard]] Leg first_leg(const Lane& lane) const;
    [[nodiscard]] bool is_mirror(const Kind& kind, BodyId body) const;
    void find_obstacles(Page& page);
    /// Adds the leg's piece. True if the beam bounces, and the leg is now the next one.
    bool end_leg(Page& page, Leg& leg, std::uint32_t number, Contact obstacle);
    void burn(Page& page, std::span<const Piece> pieces);

    Workbench& bench_;
    std::vector<Leg> legs_;
    std::vector<Contact> obstacles_; ///< One for each leg.
    std::vector<Piece> pieces_;
    std::vector<Burn> burns_;
};

} // namespace riposte
