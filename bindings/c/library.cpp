// Errors, and the calls that need no handle.

#include "handles.hpp"
#include "values.hpp"

namespace riposte::c {
namespace {

/// A plain array, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error;

} // namespace

constinit HandleTables handle_tables{};

void refuse(RiposteStatus status, Problem problem) {
    throw Refusal{status, std::move(problem)};
}

void refuse_count(const char* name, std::size_t count, std::size_t most) {
    refuse(RIPOSTE_ERROR_INVALID,
           {name, std::to_string(count) + " are too many", "give at most " + std::to_string(most)});
}

void refuse_choice(const char* name, std::uint32_t value) {
    refuse(RIPOSTE_ERROR_INVALID, {name, std::to_string(value) + " is none of its constants"});
}

void refuse_null(const char* name) {
    refuse(RIPOSTE_ERROR_NULL, {"", std::string(name) + " is NULL"});
}

RiposteStatus report(const char* function, RiposteStatus status, std::string_view message) noexcept {
    std::size_t size = 0;
    for (const std::string_view part : {std::string_view(function), std::string_view(": "), message}) {
        std::size_t kept = std::min(part.size(), last_error.size() - 1 - size);
        while (kept > 0 && kept < part.size() && (static_cast<unsigned char>(part[kept]) & 0xC0U) == 0x80U) {
            --kept; // Never half a character.
        }
        size += part.copy(&last_error[size], kept);
    }
    last_error[size] = '\0';
    return status;
}

RiposteStatus report_exception(const char* function) noexcept try {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return report(function, refusal.status, refusal.problem.text());
    }
} catch (const std::bad_alloc&) {
    return report(function, RIPOSTE_ERROR_MEMORY, "there is not enough memory");
} catch (const std::exception& error) {
    return report(function, RIPOSTE_ERROR_INTERNAL, error.what());
} catch (...) {
    return report(function, RIPOSTE_ERROR_INTERNAL, "a hook threw an exception");
}

} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

uint32_t riposte_abi() {
    return RIPOSTE_ABI;
}

const char* riposte_version() {
    return RIPOSTE_VERSION;
}

const char* riposte_error() {
    return last_error.data();
}

RiposteQuat riposte_rotation_about(RiposteVec3 axis, float degrees) {
    return to_c(rotation_about(from_c(axis), degrees));
}

RiposteDefId riposte_id_from_name(const char* name) {
    DefId id = no_def;
    call(__func__, [&] { id = id_from_name(need_text(name, "name")); });
    return id;
}
