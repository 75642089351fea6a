#pragma once

#include "call.hpp"

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

namespace riposte::c {

/// Counts the host's callbacks that are running for an object, which must not be entered meanwhile.
class Callbacks {
public:
    template <class Callback> void run(Callback callback) {
        const auto leave = [](std::atomic<int>* running) { --*running; };
        ++running_;
        const std::unique_ptr<std::atomic<int>, decltype(leave)> entered(&running_, leave);
        callback();
    }
    [[nodiscard]] bool are_running() const { return running_.load(std::memory_order_relaxed) != 0; }

private:
    std::atomic<int> running_{0};
};

/// Shared by all types of handle, so that no two are equal.
inline std::atomic<std::uintptr_t> handles_made{0};

template <class Object> struct HandleTable {
    static constexpr std::size_t most = 65'536;
    struct Slot {
        std::atomic<std::uintptr_t> bits;
        Object* object;
    };

    std::array<Slot, most> slots;
    std::array<std::uint16_t, most> free;
};
template <class... Objects> struct TablesOf : HandleTable<Objects>... {};
using HandleTables = TablesOf<RiposteContent, RiposteCatalog, RiposteMesh, RiposteWorld, RiposteSnapshot,
                              RiposteCheckpoint, RiposteEffects>;
/// Not inline, or MinGW would write its megabytes of zeros into the file.
extern constinit HandleTables handle_tables;

/// A handle is no address, but a slot and a serial number. So a destroyed one can be told from a live one
/// without touching freed memory. Looking one up takes no lock.
template <class Object> class Handles {
public:
    static Object* add(std::unique_ptr<Object> object) {
        const std::scoped_lock lock(mutex);
        const std::size_t index = free_count > 0 ? free[--free_count] : used;
        if (index == most) {
            refuse(RIPOSTE_ERROR_INVALID, {Object::what, std::to_string(most) + " are alive",
                                           "destroy those that you are done with"});
        }
        used = std::max(used, index + 1);
        const std::uintptr_t bits = (((handles_made++ % serials) + 1) * most) + index;
        slots[index].object = object.release();
        slots[index].bits.store(bits, std::memory_order_release);
        return reinterpret_cast<Object*>(bits);
    }

    static Object& use(Object* handle) {
        const auto bits = reinterpret_cast<std::uintptr_t>(handle);
        const auto& slot = slots[bits % most];
        if (bits == 0 || slot.bits.load(std::memory_order_acquire) != bits) [[unlikely]] {
            refuse_stale(handle);
        }
        if constexpr (requires { slot.object->callbacks; }) {
            if (slot.object->callbacks.are_running()) [[unlikely]] {
                refuse(RIPOSTE_ERROR_BUSY, {Object::what, "it is waiting for one of its hooks",
                                            "make this call after the hook has returned"});
            }
        }
        return *slot.object;
    }

    static void destroy(Object* handle) {
        if (handle == nullptr) {
            return;
        }
        std::unique_ptr<Object> object; // Freed once the lock is released.
        const std::scoped_lock lock(mutex);
        object.reset(&use(handle));
        const std::size_t index = reinterpret_cast<std::uintptr_t>(handle) % most;
        slots[index].bits = 0;
        free[free_count++] = static_cast<std::uint16_t>(index);
    }

private:
    static constexpr std::size_t most = HandleTable<Object>::most;
    static constexpr std::uintptr_t serials = UINTPTR_MAX / most;

    [[noreturn]] static void refuse_stale(Object* handle) {
        if (handle == nullptr) {
            refuse_null(Object::what);
        }
        refuse(RIPOSTE_ERROR_STALE, {Object::what, "it was destroyed, or the handle is of another type"});
    }

    static constexpr auto& slots = handle_tables.HandleTable<Object>::slots;
    static constexpr auto& free = handle_tables.HandleTable<Object>::free;
    static inline std::size_t free_count = 0;
    static inline std::size_t used = 0;
    static inline std::mutex mutex;
};

template <class Object> Object& use(Object* handle) {
    return Handles<Object>::use(handle);
}

/// The body of a call that creates: `make` returns the object in a `unique_ptr`.
template <class Object, class Make> RiposteStatus create(const char* function, Object** handle, Make make) {
    return call(function, [&] {
        Object*& output = need(handle, "the handle's output");
        output = Handles<Object>::add(make());
    });
}

template <class Object> RiposteStatus destroy(const char* function, Object* handle) {
    return call(function, [&] { Handles<Object>::destroy(handle); });
}

} // namespace riposte::c
