// forgive for C++17: owning wrappers around forgive.h. MIT OR Apache-2.0.
//
// `fgv_jump_request(jump, at)` is `jump.request(at)`, and so on. forgive.h documents each call, and
// its configs, records and constants are used as they are. `cargo xtask header` writes the parts
// between BEGIN GENERATED and END GENERATED.
//
// - Nothing throws, and nothing here allocates: a list is written to a buffer that you pass. A
//   Room is such a buffer that may also be a std::vector of yours, which is then made large enough.
// - A command returns a Status. An answer that may be "nothing" is a std::optional that also has
//   a status. Any other answer is a plain value, which is zero after an error.
// - Each object keeps its first error, so one look at `error()` covers all the calls before it.
//   Its `message()` says what was at fault, and a debug build prints that: see FGV_ON_ERROR.
// - Jump, Intents and Coyote count integer ticks. BasicJump<std::chrono::microseconds> and its like
//   take durations. Passing one for the other, or a float, does not compile.

#ifndef FORGIVE_HPP
#define FORGIVE_HPP

#include "forgive.h"

#include <array>
#include <atomic>
#include <chrono>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

// Runs when an object has its first error since creation or `clear_error`. `object` and `member`
// are texts such as "jump" and "try_consume". Unless NDEBUG is defined, it prints a line to stderr.
// To log, break or keep quiet instead, define it before this header, alike in every file of a
// program.
#if defined(FGV_ON_ERROR) || defined(NDEBUG)
#define FGV_PRINT(...) ((void)0)
#else
#include <cstdio>
#define FGV_PRINT(...) std::fprintf(stderr, __VA_ARGS__)
#endif

// Keeps the handling of errors out of the calls that succeed.
#ifdef __GNUC__
#define FGV_COLD [[gnu::cold, gnu::noinline]]
#else
#define FGV_COLD
#endif

namespace forgive {

namespace detail {
template <class Api> class Object;
struct Player;
} // namespace detail

// An fgv_status, with its message if it is an error. It is true unless it is an error, so FGV_NONE
// is true.
class Status {
public:
    Status(fgv_status value = FGV_OK) : code_(value) { message_[0] = 0; }
    Status(fgv_status value, const char *why) : code_(value) { keep(why); }
    Status(const Status &other) : Status(other.code_) {
        if (code_ < 0)
            keep(other.message_);
    }
    Status &operator=(const Status &other) {
        code_ = other.code_;
        keep(other.message_);
        return *this;
    }
    // What a C function has just returned on this thread.
    static Status of_last_call(fgv_status value) {
        Status status(value);
        if (value < 0)
            fgv_last_error(status.message_, sizeof status.message_);
        return status;
    }

    fgv_status code() const { return code_; }
    bool ok() const { return code_ >= 0; }
    explicit operator bool() const { return ok(); }
    // A few words for the code, such as "invalid argument".
    const char *text() const { return fgv_status_text(code_); }
    // The call and what was at fault, or else `text()`. It lasts as long as this Status.
    const char *message() const { return message_[0] ? message_ : text(); }
    friend bool operator==(const Status &a, const Status &b) { return a.code_ == b.code_; }
    friend bool operator!=(const Status &a, const Status &b) { return a.code_ != b.code_; }

private:
    void keep(const char *why) {
        size_t length = 0;
        for (; why[length] && length + 1 < sizeof message_; ++length)
            message_[length] = why[length];
        message_[length] = 0;
    }

    fgv_status code_;
    char message_[272];
};

// A value, or the reason for having none: FGV_NONE or an error.
template <class T> class Result : public std::optional<T> {
public:
    // `why` is a Status or its code.
    template <class Why, class = std::enable_if_t<std::is_convertible_v<Why, Status>>>
    explicit Result(const Why &why, const T &answer = T()) : status_(why) {
        if (status_.code() == FGV_OK)
            this->emplace(answer);
    }
    Status status() const { return status_; }

private:
    template <class Api> friend class detail::Object;
    Result(fgv_status code, std::nullopt_t) : status_(code) {}
    Status status_;
};

// Memory that the caller owns: an array, a container with data() and size(), or {pointer, count}.
// A span of bytes also takes char and std::byte.
template <class T> class Span {
    template <class U>
    using IfFits = std::enable_if_t<std::is_convertible_v<U (*)[1], T (*)[1]> ||
                                    (sizeof(T) == 1 && sizeof(U) == 1 &&
                                     (std::is_const_v<T> || !std::is_const_v<U>))>;
    template <class C>
    using Element = std::remove_pointer_t<decltype(std::data(std::declval<C &>()))>;

public:
    Span() = default;
    template <class U, class = IfFits<U>>
    Span(U *first, size_t count) : data_(reinterpret_cast<T *>(first)), size_(count) {}
    // A temporary may be read but not written to, as what was written would die with it.
    template <class C, class = IfFits<Element<C>>,
              class = std::enable_if_t<std::is_const_v<T> || std::is_lvalue_reference_v<C>>>
    Span(C &&container) : Span(std::data(container), std::size(container)) {}

    T *data() const { return data_; }
    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T *begin() const { return data_; }
    T *end() const { return data_ + size_; }
    T &operator[](size_t index) const { return data_[index]; }

private:
    T *data_ = nullptr;
    size_t size_ = 0;
};

// A Span to write to, or a container with resize() that is made as large as the answer needs.
template <class T> class Room : public Span<T> {
public:
    using Span<T>::Span;
    Room() = default;
    Room(Span<T> span) : Span<T>(span) {}
    template <class C, class = decltype(std::declval<C &>().resize(0))>
    Room(C &container) : Span<T>(container), container_(&container) {
        grow_ = [](void *any, size_t count) {
            static_cast<C *>(any)->resize(count);
            return Span<T>(*static_cast<C *>(any));
        };
    }

    // The memory for `write(data, capacity, &count)`, which is first asked how much it needs.
    template <class Write> Span<T> made_for(Write write) const {
        size_t count = 0;
        if (grow_ && write(nullptr, 0, &count) == FGV_ERR_TOO_SMALL && count > this->size())
            return grow_(container_, count);
        return {this->data(), this->size()};
    }

private:
    void *container_ = nullptr;
    Span<T> (*grow_)(void *, size_t) = nullptr;
};

// The part of the caller's buffer that a call filled. It is empty after an error.
template <class T> class List : public Span<const T> {
public:
    // `why` is a Status or its code.
    template <class Why>
    List(const Why &why, const T *first, size_t count)
        : Span<const T>(first, is_ok(why) ? count : 0), status_(why), needed_(count) {}
    Status status() const { return status_; }
    // The room that the whole answer takes, after FGV_ERR_TOO_SMALL too.
    size_t needed() const { return needed_; }

private:
    template <class Api> friend class detail::Object;
    static bool is_ok(fgv_status code) { return code >= 0; }
    static bool is_ok(const Status &status) { return status.ok(); }
    Status status_;
    size_t needed_;
};

// The bytes of a game's state, for Predictions. The state must have no padding and no pointers.
template <class State> auto bytes_of(State &state) {
    static_assert(std::is_trivially_copyable_v<State> && !std::is_pointer_v<State>);
    using Byte = std::conditional_t<std::is_const_v<State>, const uint8_t, uint8_t>;
    return Span<Byte>(reinterpret_cast<Byte *>(&state), sizeof state);
}

// The mask of the tags with these bit numbers: `tag_mask<Tag::Stunned, Tag::Dead>`.
template <auto... Bits>
inline constexpr std::enable_if_t<(... && (static_cast<uint64_t>(Bits) < 64)), uint64_t>
    tag_mask = (uint64_t{0} | ... | (uint64_t{1} << static_cast<uint64_t>(Bits)));

// The whole units of a config's clock that fit in `duration`: 100 ms at 60 units a second is 6. A
// negative or unrepresentable duration gives -1, which every config refuses.
template <class Rep, class Period>
constexpr fgv_time to_time(std::chrono::duration<Rep, Period> duration, fgv_time units_per_second) {
    const double units = static_cast<double>(duration.count()) * static_cast<double>(Period::num) *
                         static_cast<double>(units_per_second) / static_cast<double>(Period::den);
    // The slack keeps 0.7f s at 60 from falling a hair short of 42.
    return units >= 0 && units < 9e18 ? static_cast<fgv_time>(units + 1e-3) : -1;
}

inline Result<int32_t> value_from_float(float number, float scale) {
    int32_t value = 0;
    const Status status = Status::of_last_call(fgv_value_from_float(number, scale, &value));
    return Result<int32_t>(status, value);
}

inline Result<float> value_to_float(int32_t value, float scale) {
    float number = 0;
    const Status status = Status::of_last_call(fgv_value_to_float(value, scale, &number));
    return Result<float>(status, number);
}

// What a controller reads at one instant, as fgv_sample describes it. `{buttons}` is a whole one.
struct InputSample {
    uint32_t down = 0;
    uint32_t pressed = 0;
    int32_t x = 0;
    int32_t y = 0;
    bool facing_left = false;
    fgv_time player_time = INT64_MIN; // none
};

// An explanation in English, or a pattern's text. A very long one is cut short.
struct Sentence {
    char text[512];
    const char *c_str() const { return text; }
};

// Nothing in `detail` is for naming in a game, but the public members of its classes are API.
namespace detail {

template <class T> constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

// An action parameter: any enum or integer. One that does not fit stays out of range.
struct Action {
    template <class T, class = std::enable_if_t<std::is_enum_v<T> || is_integer<T>>>
    constexpr Action(T action) : id(narrow(static_cast<uint64_t>(action))) {}
    static constexpr uint16_t narrow(uint64_t number) {
        return static_cast<uint16_t>(number < 0xffff ? number : 0xffff);
    }
    uint16_t id;
};

// A tag parameter: its bit number, from any enum or integer in the same way.
using TagBit = Action;

// A time parameter: a duration that converts to `Time` without loss.
template <class Time> struct Moment {
    static_assert(std::is_integral_v<typename Time::rep> && std::is_signed_v<typename Time::rep> &&
                      sizeof(typename Time::rep) == 8 && Time::period::num == 1,
                  "the clock must count whole fractions of a second in 64 signed bits");
    static constexpr fgv_time rate = Time::period::den;
    static constexpr bool allows(fgv_time units_per_second) { return units_per_second == rate; }
    template <class T, class = std::enable_if_t<std::is_convertible_v<T, Time>>>
    constexpr Moment(T time) : units(Time(time).count()) {}
    fgv_time units;
};

// On a tick clock: an integer.
template <> struct Moment<fgv_time> {
    static constexpr fgv_time rate = 60;
    static constexpr bool allows(fgv_time) { return true; }
    template <class T, class = std::enable_if_t<is_integer<T>>>
    constexpr Moment(T tick) : units(static_cast<fgv_time>(tick)) {}
    fgv_time units;
};

// A time on a steady clock: a std::chrono time or duration, or a whole number of microseconds.
struct Microseconds {
    template <class T, class = std::enable_if_t<is_integer<T>>>
    constexpr Microseconds(T number) : count(static_cast<int64_t>(number)) {}
    template <class Rep, class Period>
    constexpr Microseconds(std::chrono::duration<Rep, Period> time)
        : count(std::chrono::duration_cast<std::chrono::microseconds>(time).count()) {}
    template <class Clock, class Duration>
    constexpr Microseconds(std::chrono::time_point<Clock, Duration> time)
        : Microseconds(time.time_since_epoch()) {}
    int64_t count;
};

template <class Config, class... Rate>
Config defaults(fgv_status (*init)(Config *, size_t, Rate...), Rate... rate) {
    Config config{};
    init(&config, sizeof config, rate...);
    return config;
}

// The C functions of each kind, under the names that the shared classes below call.
#define FGV_API(Class, kind)                                                                       \
    struct Class {                                                                                 \
        static constexpr const char *name = #kind;                                                 \
        using Handle = fgv_##kind;                                                                 \
        using Config = fgv_##kind##_config;                                                        \
        static constexpr auto config_init = &fgv_##kind##_config_init;                             \
        static constexpr auto create = &fgv_##kind##_create;                                       \
        static constexpr auto destroy = &fgv_##kind##_destroy;                                     \
        static constexpr auto get_config = &fgv_##kind##_get_config;                               \
        static constexpr auto configure = &fgv_##kind##_configure;                                 \
    }
FGV_API(JumpApi, jump);
FGV_API(CoyoteApi, coyote);
FGV_API(IntentsApi, intents);
FGV_API(HistoryApi, history);
FGV_API(PredictionsApi, predictions);
FGV_API(GateApi, gate);
FGV_API(ClientApi, client);
FGV_API(PlaytestApi, playtest);
#undef FGV_API

// What every object has.
template <class Api> class Object {
public:
    using Config = typename Api::Config;

    Object(Object &&other) noexcept { *this = std::move(other); }
    Object &operator=(Object &&other) noexcept {
        if (this != &other) {
            destroy();
            handle_ = std::exchange(other.handle_, {});
            error_ = std::exchange(other.error_, {});
        }
        return *this;
    }

    // False if creation failed, or after a move. Every call then gives FGV_ERR_HANDLE.
    explicit operator bool() const { return handle_.id != 0; }
    // For calls to the C API. This object still owns it.
    typename Api::Handle handle() const { return handle_; }
    // The present settings, to change and pass to `configure`.
    Config get_config() const { return read_sized<Config>(__func__, Api::get_config); }
    Status configure(const Config &config) { return call(__func__, Api::configure, &config); }
    // The first error since creation or `clear_error`, or else FGV_OK.
    Status error() const {
        const Hold hold(busy_);
        return error_;
    }
    void clear_error() {
        const Hold hold(busy_);
        error_ = {};
    }

protected:
    explicit Object(const Config &config, bool has_right_rate = true) {
        if (has_right_rate)
            noted("create", Api::create(&config, &handle_));
        else
            note("create", {FGV_ERR_ARGUMENT, "the config's units_per_second is not the clock's"});
    }
    ~Object() { destroy(); }

    // Keeps an error if it is the first, and says whether it was. `member` is the name of the
    // public call.
    bool keep([[maybe_unused]] const char *member, const Status &status) const {
        if (const Hold hold(busy_); error_.ok())
            error_ = status;
        else
            return false;
#ifdef FGV_ON_ERROR
        FGV_ON_ERROR(Api::name, member, status.code());
#endif
        return true;
    }
    const Status &note(const char *member, const Status &status) const {
        if (!status && keep(member, status))
            FGV_PRINT("forgive: %s.%s failed: %s\n", Api::name, member, status.message());
        return status;
    }
    // Gives an error that a C function has just returned its message, and notes it.
    FGV_COLD void fail(const char *member, Status &status) const {
        status = note(member, Status::of_last_call(status.code()));
    }
    FGV_COLD void fail(const char *member, fgv_status code) const {
        note(member, Status::of_last_call(code));
    }
    Status noted(const char *member, fgv_status code) const {
        Status status(code);
        if (code < 0)
            fail(member, status);
        return status;
    }
    template <class T, class Raw>
    Result<T> answer(const char *member, fgv_status code, const Raw &out) const {
        Result<T> result(code, std::nullopt);
        if (code == FGV_OK)
            result.emplace(out);
        else if (code < 0)
            fail(member, result.status_);
        return result;
    }
    template <class Function, class... Args>
    Status call(const char *member, Function function, Args... args) const {
        return noted(member, function(handle_, args...));
    }
    template <class T, class Function, class... Args>
    T read(const char *member, Function function, Args... args) const {
        T out{};
        if (const fgv_status code = function(handle_, args..., &out); code < 0)
            fail(member, code);
        return out;
    }
    template <class T, class Function, class... Args>
    T read_sized(const char *member, Function function, Args... args) const {
        T out{};
        call(member, function, args..., &out, sizeof out);
        return out;
    }
    template <class T, class Raw = T, class Function, class... Args>
    Result<T> ask(const char *member, Function function, Args... args) const {
        Raw out; // It is read only after the call has written it.
        const fgv_status code = function(handle_, args..., &out);
        return answer<T>(member, code, out);
    }
    template <class T, class Function, class... Args>
    Result<T> ask_sized(const char *member, Function function, Args... args) const {
        T out{};
        const fgv_status code = function(handle_, args..., &out, sizeof out);
        return answer<T>(member, code, out);
    }
    template <class Function, class... Args>
    Sentence say(const char *member, Function function, Args... args) const {
        Sentence sentence{};
        call(member, function, args..., sentence.text, sizeof sentence.text);
        return sentence;
    }
    template <class T, class Function, class... Args>
    List<T> fill(const char *member, Span<T> buffer, Function function, Args... args) const {
        size_t count = 0;
        const fgv_status code = function(handle_, args..., buffer.data(), buffer.size(), &count);
        List<T> list(code, buffer.data(), count);
        // A size query is no mistake.
        if (code < 0 && !(code == FGV_ERR_TOO_SMALL && buffer.empty()))
            fail(member, list.status_);
        return list;
    }
    template <class T, class Function, class... Args>
    List<T> fill_room(const char *member, Room<T> room, Function function, Args... args) const {
        const auto write = [&](T *out, size_t capacity, size_t *count) {
            return function(handle_, args..., out, capacity, count);
        };
        return fill(member, room.made_for(write), function, args...);
    }

private:
    friend struct Player;

    // Guards `error_`, for no longer than it takes to copy it.
    struct Hold {
        explicit Hold(std::atomic<bool> &flag) : held(flag) {
            while (held.exchange(true, std::memory_order_acquire)) {
            }
        }
        ~Hold() { held.store(false, std::memory_order_release); }
        std::atomic<bool> &held;
    };

    void destroy() {
        if (*this)
            Api::destroy(handle_);
    }

    typename Api::Handle handle_{};
    mutable std::atomic<bool> busy_{false};
    mutable Status error_;
};

// What Jump, Intents and Coyote share: a clock.
template <class Api, class Time> class Timed : public Object<Api> {
public:
    // A config to change and pass to the constructor. A chrono clock takes only its own rate.
    static typename Api::Config defaults(fgv_time units_per_second = Moment<Time>::rate) {
        // An impossible rate stays in the config, for the constructor's error to name.
        auto config =
            detail::defaults(Api::config_init, units_per_second > 0 ? units_per_second : 1);
        config.units_per_second = units_per_second;
        return config;
    }
    Timed() : Timed(defaults()) {}
    explicit Timed(const typename Api::Config &config)
        : Object<Api>(config, Moment<Time>::allows(config.units_per_second)),
          rate_(config.units_per_second) {}

protected:
    template <class Self, class CanExecute>
    static auto try_if(Self &self, Moment<Time> now, CanExecute &can_execute) {
        if (can_execute())
            return self.try_consume(now);
        const Status status = self.peek(now).status();
        return decltype(self.peek(now))(status ? Status(FGV_NONE) : status);
    }

    fgv_time rate_;
};

// What History, Predictions and Playtest share.
template <class Api> class Framed : public Object<Api> {
public:
    static typename Api::Config defaults() { return detail::defaults(Api::config_init); }
    Framed() : Framed(defaults()) {}
    explicit Framed(const typename Api::Config &config) : Object<Api>(config) {}
};

// What Gate and Client share.
template <class Api> class Connected : public Object<Api> {
public:
    static typename Api::Config defaults(uint32_t frames_per_second = 60) {
        return detail::defaults(Api::config_init, frames_per_second);
    }
    Connected() : Connected(defaults()) {}
    explicit Connected(const typename Api::Config &config) : Object<Api>(config) {}
};

// The objects that are saved with a game's state. Each of them keeps an error.
struct Player {
    template <class... Objects> explicit Player(const Objects &...objects) {
        (add(objects.handle()), ...);
    }
    // An object that failed or was moved from gets a handle that is refused, and is not left out.
    void add(fgv_jump handle) { jump.id = handle.id ? handle.id : 1; }
    void add(fgv_intents handle) { intents.id = handle.id ? handle.id : 1; }
    template <class... Objects>
    static Status noted(const char *member, fgv_status code, const Objects &...objects) {
        Status status = Status::of_last_call(code);
        (objects.note(member, status), ...);
        return status;
    }

    fgv_jump jump{};
    fgv_intents intents{};
};

} // namespace detail

// One capture for a whole run. It also has the members of Framed and Object above.
class Playtest : public detail::Framed<detail::PlaytestApi> {
public:
    using Framed::Framed;

    // BEGIN GENERATED cpp playtest
    Status note(const char *text) { return this->call(__func__, fgv_playtest_note, text); }
    Status note_press(const char *action, const char *text) {
        return this->call(__func__, fgv_playtest_note_press, action, text);
    }
    List<uint8_t> save_capture(Room<uint8_t> buffer) const {
        return this->fill_room(__func__, buffer, fgv_playtest_save_capture);
    }
    // END GENERATED
};

class History;
class Gate;
class Client;

// One frame's inputs, from a history, a gate or a client alike, so that both ends can share one
// simulation. It refers to its source, which must not move. A gate's lasts until `advance`, and a
// client's until `next`.
class FrameInputs {
public:
    uint32_t frame() const { return frame_; }
    // The `id` of the history, the gate or the client, for the C API.
    uint64_t source() const;
    fgv_action_state get_state(detail::Action action) const;
    List<fgv_input> get_inputs(Room<fgv_input> buffer) const;
    // Whether a history has trimmed or evicted this frame, or it had not arrived at a gate.
    bool is_lost() const;

private:
    friend class History;
    friend class Gate;
    friend class Client;
    friend class Replay;
    FrameInputs(const History *history, uint32_t number) : history_(history), frame_(number) {}
    FrameInputs(const Gate *gate, uint32_t number) : gate_(gate), frame_(number) {}
    FrameInputs(const Client *client, uint32_t number) : client_(client), frame_(number) {}

    const History *history_ = nullptr;
    const Gate *gate_ = nullptr;
    const Client *client_ = nullptr;
    uint32_t frame_;
};

// A jump buffer with coyote time. It also has the members of Timed and Object above.
template <class Time> class BasicJump : public detail::Timed<detail::JumpApi, Time> {
    using Moment = detail::Moment<Time>;

public:
    using detail::Timed<detail::JumpApi, Time>::Timed;

    // Spends nothing unless `can_execute()`, the game's own rule, is true.
    template <class CanExecute>
    Result<fgv_jump_result> try_consume(Moment now, CanExecute &&can_execute) {
        return this->try_if(*this, now, can_execute);
    }
    Status feed_frame(const FrameInputs &frame, detail::Action action, Moment at) {
        return this->call(__func__, fgv_jump_feed_frame, frame.source(), frame.frame(), action.id,
                          at.units);
    }

    // BEGIN GENERATED cpp jump
    Status reset() { return this->call(__func__, fgv_jump_reset); }
    Status load_rules(std::string_view text) {
        return this->call(__func__, fgv_jump_load_rules, text.data(), text.size());
    }
    Status request(Moment at) { return this->call(__func__, fgv_jump_request, at.units); }
    Status release(Moment at) { return this->call(__func__, fgv_jump_release, at.units); }
    Status set_button(bool down, Moment at) {
        return this->call(__func__, fgv_jump_set_button, down, at.units);
    }
    Status set_grounded(bool grounded, Moment now) {
        return this->call(__func__, fgv_jump_set_grounded, grounded, now.units);
    }
    Result<fgv_jump_result> try_consume(Moment now) {
        return this->template ask<fgv_jump_result>(__func__, fgv_jump_try_consume, now.units);
    }
    Result<fgv_jump_result> peek(Moment now) {
        return this->template ask<fgv_jump_result>(__func__, fgv_jump_peek, now.units);
    }
    Result<fgv_jump_result> step(const fgv_jump_input &input, Moment now) {
        return this->template ask<fgv_jump_result>(__func__, fgv_jump_step, &input, now.units);
    }
    fgv_jump_state get_state() const {
        return this->template read_sized<fgv_jump_state>(__func__, fgv_jump_get_state);
    }
    Status on_landed(Moment now) { return this->call(__func__, fgv_jump_on_landed, now.units); }
    Status on_left_ground(Moment now) {
        return this->call(__func__, fgv_jump_on_left_ground, now.units);
    }
    Status set_platform_velocity(float x, float y, float z, Moment now) {
        return this->call(__func__, fgv_jump_set_platform_velocity, x, y, z, now.units);
    }
    Status grant(Moment now) { return this->call(__func__, fgv_jump_grant, now.units); }
    Status revoke(Moment now) { return this->call(__func__, fgv_jump_revoke, now.units); }
    Status set_wall(int32_t side, Moment now) {
        return this->call(__func__, fgv_jump_set_wall, side, now.units);
    }
    Status set_landing_soon(bool landing_soon, Moment now) {
        return this->call(__func__, fgv_jump_set_landing_soon, landing_soon, now.units);
    }
    Status set_air_jumps(uint32_t count) {
        return this->call(__func__, fgv_jump_set_air_jumps, count);
    }
    Status set_wall_jumps(uint32_t count) {
        return this->call(__func__, fgv_jump_set_wall_jumps, count);
    }
    Status set_blocked(bool blocked, Moment now) {
        return this->call(__func__, fgv_jump_set_blocked, blocked, now.units);
    }
    Status set_ignoring(bool ignoring, Moment now) {
        return this->call(__func__, fgv_jump_set_ignoring, ignoring, now.units);
    }
    Status freeze_until(Moment thaw_at, Moment now) {
        return this->call(__func__, fgv_jump_freeze_until, thaw_at.units, now.units);
    }
    Status clear(uint32_t reason, Moment now) {
        return this->call(__func__, fgv_jump_clear, reason, now.units);
    }
    Result<fgv_why> explain() const {
        return this->template ask_sized<fgv_why>(__func__, fgv_jump_explain);
    }
    Sentence describe(const fgv_why &why) const {
        return this->say(__func__, fgv_jump_describe, &why);
    }
    Status keep_losses(size_t capacity) {
        return this->call(__func__, fgv_jump_keep_losses, capacity);
    }
    Result<fgv_why> take_loss() {
        return this->template ask_sized<fgv_why>(__func__, fgv_jump_take_loss);
    }
    Status start_capture(size_t capacity) {
        return this->call(__func__, fgv_jump_start_capture, capacity);
    }
    Status join_playtest(Playtest &playtest, const char *label) {
        return this->call(__func__, fgv_jump_join_playtest, playtest.handle(), label);
    }
    List<uint8_t> save_capture(Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_jump_save_capture);
    }
    List<uint8_t> save(Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_jump_save);
    }
    Status load(Span<const uint8_t> bytes, uint32_t flags = 0) {
        return this->call(__func__, fgv_jump_load, bytes.data(), bytes.size(), flags);
    }
    size_t get_max_save_size() const {
        return this->template read<size_t>(__func__, fgv_jump_get_max_save_size);
    }
    uint64_t get_checksum() const {
        return this->template read<uint64_t>(__func__, fgv_jump_get_checksum);
    }
    uint64_t get_config_checksum() const {
        return this->template read<uint64_t>(__func__, fgv_jump_get_config_checksum);
    }
    fgv_stats get_stats() const {
        return this->template read_sized<fgv_stats>(__func__, fgv_jump_get_stats);
    }
    Status reset_stats() { return this->call(__func__, fgv_jump_reset_stats); }
    Result<Time> suggest_window(uint32_t window, double share) const {
        return this->template ask<Time, fgv_time>(__func__, fgv_jump_suggest_window, window, share);
    }
    List<fgv_trace_event> take_trace(Span<fgv_trace_event> buffer) {
        return this->fill(__func__, buffer, fgv_jump_take_trace);
    }
    // END GENERATED
};

// A grace period after losing a contact. It also has the members of Timed and Object above.
template <class Time> class BasicCoyote : public detail::Timed<detail::CoyoteApi, Time> {
    using Moment = detail::Moment<Time>;

public:
    using detail::Timed<detail::CoyoteApi, Time>::Timed;

    // Spends nothing unless `can_execute()`, the game's own rule, is true.
    template <class CanExecute>
    Result<fgv_coyote_result> try_consume(Moment now, CanExecute &&can_execute) {
        return this->try_if(*this, now, can_execute);
    }

    // BEGIN GENERATED cpp coyote
    Status reset() { return this->call(__func__, fgv_coyote_reset); }
    Status set_grounded(bool grounded, Moment now) {
        return this->call(__func__, fgv_coyote_set_grounded, grounded, now.units);
    }
    Status on_landed(Moment now) { return this->call(__func__, fgv_coyote_on_landed, now.units); }
    Status on_left_ground(Moment now) {
        return this->call(__func__, fgv_coyote_on_left_ground, now.units);
    }
    Status set_platform_velocity(float x, float y, float z, Moment now) {
        return this->call(__func__, fgv_coyote_set_platform_velocity, x, y, z, now.units);
    }
    Status grant(Moment now) { return this->call(__func__, fgv_coyote_grant, now.units); }
    Status revoke(Moment now) { return this->call(__func__, fgv_coyote_revoke, now.units); }
    Result<fgv_coyote_result> try_consume(Moment now) {
        return this->template ask<fgv_coyote_result>(__func__, fgv_coyote_try_consume, now.units);
    }
    Result<fgv_why> explain() const {
        return this->template ask_sized<fgv_why>(__func__, fgv_coyote_explain);
    }
    Result<fgv_coyote_result> peek(Moment now) {
        return this->template ask<fgv_coyote_result>(__func__, fgv_coyote_peek, now.units);
    }
    Status freeze_until(Moment thaw_at, Moment now) {
        return this->call(__func__, fgv_coyote_freeze_until, thaw_at.units, now.units);
    }
    fgv_coyote_state get_state() const {
        return this->template read_sized<fgv_coyote_state>(__func__, fgv_coyote_get_state);
    }
    Sentence describe(const fgv_why &why) const {
        return this->say(__func__, fgv_coyote_describe, &why);
    }
    Status start_capture(size_t capacity) {
        return this->call(__func__, fgv_coyote_start_capture, capacity);
    }
    Status join_playtest(Playtest &playtest, const char *label) {
        return this->call(__func__, fgv_coyote_join_playtest, playtest.handle(), label);
    }
    List<uint8_t> save_capture(Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_coyote_save_capture);
    }
    List<uint8_t> save(Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_coyote_save);
    }
    Status load(Span<const uint8_t> bytes, uint32_t flags = 0) {
        return this->call(__func__, fgv_coyote_load, bytes.data(), bytes.size(), flags);
    }
    size_t get_max_save_size() const {
        return this->template read<size_t>(__func__, fgv_coyote_get_max_save_size);
    }
    uint64_t get_checksum() const {
        return this->template read<uint64_t>(__func__, fgv_coyote_get_checksum);
    }
    uint64_t get_config_checksum() const {
        return this->template read<uint64_t>(__func__, fgv_coyote_get_config_checksum);
    }
    fgv_stats get_stats() const {
        return this->template read_sized<fgv_stats>(__func__, fgv_coyote_get_stats);
    }
    Status reset_stats() { return this->call(__func__, fgv_coyote_reset_stats); }
    Result<Time> suggest_window(double share) const {
        return this->template ask<Time, fgv_time>(__func__, fgv_coyote_suggest_window, share);
    }
    List<fgv_trace_event> take_trace(Span<fgv_trace_event> buffer) {
        return this->fill(__func__, buffer, fgv_coyote_take_trace);
    }
    // END GENERATED
};

// A buffer of requests for actions. It also has the members of Timed and Object above.
template <class Time> class BasicIntents : public detail::Timed<detail::IntentsApi, Time> {
    using Moment = detail::Moment<Time>;

public:
    using detail::Timed<detail::IntentsApi, Time>::Timed;

    // An action's defaults on this buffer's clock.
    fgv_action_config action_defaults() const {
        return detail::defaults(fgv_action_config_init, this->rate_);
    }
    static fgv_queue_config queue_defaults() { return detail::defaults(fgv_queue_config_init); }
    Status define(detail::Action action) { return define(action, action_defaults()); }

    Status request(detail::Action action, Moment at) { return request(action, {}, at); }

    // For an unknown name, these two give a number that is no action's or tag's.
    uint32_t find_action(const char *name) const {
        uint32_t action = 256;
        this->call(__func__, fgv_intents_find_action, name, &action);
        return action;
    }
    uint32_t find_tag(const char *name) const {
        uint32_t bit = 64;
        this->call(__func__, fgv_intents_find_tag, name, &bit);
        return bit;
    }

    // The controls' defaults on this buffer's clock.
    fgv_controls_config controls_defaults() const {
        return detail::defaults(fgv_controls_config_init, this->rate_);
    }
    // A build that prints errors prints every refused pattern, with how to fix it.
    Status bind(detail::Action action, const char *pattern, fgv_pattern_error *error = nullptr) {
        fgv_pattern_error found{};
        const Status status =
            Status::of_last_call(fgv_intents_bind(this->handle(), action.id, pattern, &found));
        if (!found.kind)
            return this->note(__func__, status);
        this->keep(__func__, status);
        FGV_PRINT("forgive: action %d's pattern %s\n", action.id, found.message);
        if (error)
            *error = found;
        return status;
    }
    // These two give the cleaned direction on the screen, as a numpad digit.
    Result<uint32_t> feed(const InputSample &sample, Moment now) {
        const fgv_sample plain{sample.down,        sample.pressed,
                               sample.x,           sample.y,
                               sample.facing_left, sample.player_time != INT64_MIN,
                               sample.player_time};
        return this->template ask<uint32_t>(__func__, fgv_intents_feed, &plain, now.units);
    }
    Result<uint32_t> feed_frame(const FrameInputs &frame, bool facing_left, Moment now) {
        return this->template ask<uint32_t>(__func__, fgv_intents_feed_frame, frame.source(),
                                            frame.frame(), facing_left, now.units);
    }
    Result<fgv_why> explain_pattern(detail::Action action, uint32_t index = 0) const {
        return this->template ask_sized<fgv_why>(__func__, fgv_intents_explain_pattern, action.id,
                                                 index);
    }

    // One tag, by its bit number from 0 to 63: `set_tag(Tag::Dead, true, now)`. `set_tags` takes
    // several, by a mask from `tag_mask`.
    Status set_tag(detail::TagBit tag, bool on, Moment now) {
        return tag.id < 64 ? this->call(__func__, fgv_intents_set_tags, uint64_t{1} << tag.id, on,
                                        now.units)
                           : no_such_tag(__func__);
    }
    Status set_tag_until(detail::TagBit tag, Moment off_at, Moment now) {
        return tag.id < 64 ? this->call(__func__, fgv_intents_set_tags_until, uint64_t{1} << tag.id,
                                        off_at.units, now.units)
                           : no_such_tag(__func__);
    }
    bool has_tag(detail::TagBit tag) const {
        return tag.id < 64 ? (get_tags() >> tag.id & 1) != 0 : no_such_tag(__func__).ok();
    }

    // These two offer the legal requests in turn to `can_execute(intent)` or `can_execute()`, and
    // consume the first that it accepts. The others stay. It may run the action and call this
    // object.
    template <class CanExecute>
    Result<fgv_intent> try_consume(detail::Action action, Moment now, CanExecute &&can_execute) {
        return try_each(__func__, now, can_execute, action.id);
    }
    template <class CanExecute>
    Result<fgv_intent> try_consume_next(Moment now, CanExecute &&can_execute) {
        return try_each(__func__, now, can_execute, FGV_ANY_ACTION);
    }

    List<fgv_intent> ready_for(detail::Action action, Moment now, Span<fgv_intent> buffer) {
        return this->fill(__func__, buffer, fgv_intents_ready_for, action.id, nullptr, now.units);
    }

    // BEGIN GENERATED cpp intents
    Status reset() { return this->call(__func__, fgv_intents_reset); }
    Status define(detail::Action action, const fgv_action_config &config) {
        return this->call(__func__, fgv_intents_define, action.id, &config);
    }
    fgv_action_config get_action_config(detail::Action action) const {
        return this->template read_sized<fgv_action_config>(__func__, fgv_intents_get_action_config,
                                                            action.id);
    }
    Status define_queue(uint32_t queue, const fgv_queue_config &config) {
        return this->call(__func__, fgv_intents_define_queue, queue, &config);
    }
    fgv_queue_config get_queue_config(uint32_t queue) const {
        return this->template read_sized<fgv_queue_config>(__func__, fgv_intents_get_queue_config,
                                                           queue);
    }
    Status request(detail::Action action, const fgv_payload &payload, Moment at) {
        return this->call(__func__, fgv_intents_request, action.id, &payload, at.units);
    }
    Status release(detail::Action action, Moment at) {
        return this->call(__func__, fgv_intents_release, action.id, at.units);
    }
    Status set_aim(const fgv_payload &payload) {
        return this->call(__func__, fgv_intents_set_aim, &payload);
    }
    Status set_tags(fgv_tags tags, bool on, Moment now) {
        return this->call(__func__, fgv_intents_set_tags, tags.bits, on, now.units);
    }
    Status set_tags_until(fgv_tags tags, Moment off_at, Moment now) {
        return this->call(__func__, fgv_intents_set_tags_until, tags.bits, off_at.units, now.units);
    }
    uint64_t get_tags() const {
        return this->template read<uint64_t>(__func__, fgv_intents_get_tags);
    }
    Result<Time> get_tag_time_left(detail::TagBit bit) const {
        return this->template ask<Time, fgv_time>(__func__, fgv_intents_get_tag_time_left, bit.id);
    }
    Result<fgv_intent> try_consume(detail::Action action, Moment now) {
        return this->template ask<fgv_intent>(__func__, fgv_intents_try_consume, action.id,
                                              now.units);
    }
    Result<fgv_intent> try_consume_next(Moment now) {
        return this->template ask<fgv_intent>(__func__, fgv_intents_try_consume_next, now.units);
    }
    List<fgv_intent> ready(Moment now, Span<fgv_intent> buffer) {
        return this->fill(__func__, buffer, fgv_intents_ready, now.units);
    }
    Result<fgv_intent> begin(uint64_t id, Moment now) {
        return this->template ask<fgv_intent>(__func__, fgv_intents_begin, id, now.units);
    }
    Status commit(uint64_t id) { return this->call(__func__, fgv_intents_commit, id); }
    Status abort(uint64_t id) { return this->call(__func__, fgv_intents_abort, id); }
    Result<Time> next_change() const {
        return this->template ask<Time, fgv_time>(__func__, fgv_intents_next_change);
    }
    List<fgv_intent> get_pending(Span<fgv_intent> buffer) const {
        return this->fill(__func__, buffer, fgv_intents_get_pending);
    }
    Status add_cancel(detail::Action from, detail::Action into, Moment start, Moment end,
                      fgv_tags needs) {
        return this->call(__func__, fgv_intents_add_cancel, from.id, into.id, start.units,
                          end.units, needs.bits);
    }
    Status remove_cancels(detail::Action from) {
        return this->call(__func__, fgv_intents_remove_cancels, from.id);
    }
    Result<fgv_cancel> get_cancel(detail::Action from, uint32_t index) const {
        return this->template ask<fgv_cancel>(__func__, fgv_intents_get_cancel, from.id, index);
    }
    Status end_move(Moment now) { return this->call(__func__, fgv_intents_end_move, now.units); }
    Result<fgv_move> get_move() const {
        return this->template ask<fgv_move>(__func__, fgv_intents_get_move);
    }
    Result<Time> get_cooldown_left(detail::Action action) const {
        return this->template ask<Time, fgv_time>(__func__, fgv_intents_get_cooldown_left,
                                                  action.id);
    }
    Status name_buttons(const char *name, uint32_t buttons) {
        return this->call(__func__, fgv_intents_name_buttons, name, buttons);
    }
    Status unbind(detail::Action action) {
        return this->call(__func__, fgv_intents_unbind, action.id);
    }
    Status share_button(detail::Action action, uint32_t button) {
        return this->call(__func__, fgv_intents_share_button, action.id, button);
    }
    Sentence get_pattern(detail::Action action, uint32_t index) const {
        return this->say(__func__, fgv_intents_get_pattern, action.id, index);
    }
    uint32_t get_pattern_controls() const {
        return this->template read<uint32_t>(__func__, fgv_intents_get_pattern_controls);
    }
    Status set_controls(const fgv_controls_config &config) {
        return this->call(__func__, fgv_intents_set_controls, &config);
    }
    fgv_controls_config get_controls() const {
        return this->template read_sized<fgv_controls_config>(__func__, fgv_intents_get_controls);
    }
    Status load_rules(std::string_view text) {
        return this->call(__func__, fgv_intents_load_rules, text.data(), text.size());
    }
    uint32_t find_buttons(const char *name) const {
        return this->template read<uint32_t>(__func__, fgv_intents_find_buttons, name);
    }
    Status freeze_until(Moment thaw_at, Moment now) {
        return this->call(__func__, fgv_intents_freeze_until, thaw_at.units, now.units);
    }
    Status cancel(detail::Action action, uint32_t reason, Moment now) {
        return this->call(__func__, fgv_intents_cancel, action.id, reason, now.units);
    }
    Status clear(uint32_t reason, Moment now) {
        return this->call(__func__, fgv_intents_clear, reason, now.units);
    }
    Result<fgv_why> explain(detail::Action action) const {
        return this->template ask_sized<fgv_why>(__func__, fgv_intents_explain, action.id);
    }
    Sentence describe(const fgv_why &why) const {
        return this->say(__func__, fgv_intents_describe, &why);
    }
    Status name_action(detail::Action action, const char *name) {
        return this->call(__func__, fgv_intents_name_action, action.id, name);
    }
    Status name_tag(detail::TagBit bit, const char *name) {
        return this->call(__func__, fgv_intents_name_tag, bit.id, name);
    }
    Sentence get_action_name(detail::Action action) const {
        return this->say(__func__, fgv_intents_get_action_name, action.id);
    }
    Sentence get_tag_name(detail::TagBit bit) const {
        return this->say(__func__, fgv_intents_get_tag_name, bit.id);
    }
    Status keep_losses(size_t capacity) {
        return this->call(__func__, fgv_intents_keep_losses, capacity);
    }
    Result<fgv_why> take_loss(uint32_t &action) {
        return this->template ask_sized<fgv_why>(__func__, fgv_intents_take_loss, &action);
    }
    Status start_capture(size_t capacity) {
        return this->call(__func__, fgv_intents_start_capture, capacity);
    }
    Status join_playtest(Playtest &playtest, const char *label) {
        return this->call(__func__, fgv_intents_join_playtest, playtest.handle(), label);
    }
    List<uint8_t> save_capture(Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_intents_save_capture);
    }
    List<uint8_t> save(Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_intents_save);
    }
    Status load(Span<const uint8_t> bytes, uint32_t flags = 0) {
        return this->call(__func__, fgv_intents_load, bytes.data(), bytes.size(), flags);
    }
    size_t get_max_save_size() const {
        return this->template read<size_t>(__func__, fgv_intents_get_max_save_size);
    }
    uint64_t get_checksum() const {
        return this->template read<uint64_t>(__func__, fgv_intents_get_checksum);
    }
    uint64_t get_config_checksum() const {
        return this->template read<uint64_t>(__func__, fgv_intents_get_config_checksum);
    }
    fgv_stats get_stats() const {
        return this->template read_sized<fgv_stats>(__func__, fgv_intents_get_stats);
    }
    Status reset_stats() { return this->call(__func__, fgv_intents_reset_stats); }
    Result<Time> suggest_window(double share) const {
        return this->template ask<Time, fgv_time>(__func__, fgv_intents_suggest_window, share);
    }
    List<fgv_trace_event> take_trace(Span<fgv_trace_event> buffer) {
        return this->fill(__func__, buffer, fgv_intents_take_trace);
    }
    Result<uint32_t> feed_inputs(Span<const fgv_input> inputs, bool facing_left, Moment now) {
        return this->template ask<uint32_t>(__func__, fgv_intents_feed_inputs, inputs.data(),
                                            inputs.size(), facing_left, now.units);
    }
    // END GENERATED

private:
    // Ends a begun request even if the game's callable throws.
    struct Trial {
        ~Trial() { taken ? owner->commit(id) : owner->abort(id); }
        BasicIntents *owner;
        uint64_t id;
        bool taken;
    };

    Status no_such_tag(const char *member) const {
        return this->note(member, Status(FGV_ERR_LIMIT, "the tag is above 63"));
    }

    // FGV_NONE if the request is no longer legal, or the game refuses it.
    template <class CanExecute>
    Result<fgv_intent> try_one(uint64_t id, Moment now, CanExecute &can_execute) {
        const Result<fgv_intent> begun = begin(id, now);
        if (!begun)
            return begun;
        Trial trial{this, id, false};
        if constexpr (std::is_invocable_v<CanExecute &, const fgv_intent &>)
            trial.taken = static_cast<bool>(can_execute(*begun));
        else
            trial.taken = static_cast<bool>(can_execute());
        return trial.taken ? begun : Result<fgv_intent>(FGV_NONE);
    }

    template <class CanExecute>
    Result<fgv_intent> try_each(const char *member, Moment now, CanExecute &can_execute,
                                uint32_t action) {
        constexpr size_t part = 64;
        fgv_intent buffer[part], last;
        size_t waiting = 0;
        for (size_t listed = 0; listed == 0 || listed < waiting; listed += part) {
            const List<fgv_intent> legal = this->template fill<fgv_intent>(
                member, buffer, fgv_intents_ready_for, action, listed ? &last : nullptr, now.units);
            if (!legal.status())
                return Result<fgv_intent>(legal.status());
            // Counted first, so that a callable which requests again cannot keep this going.
            if (listed == 0 && legal.size() == part)
                waiting = get_pending({}).needed();
            for (const fgv_intent &intent : legal)
                if (auto tried = try_one(intent.id, now, can_execute); tried.status() != FGV_NONE)
                    return tried;
            if (legal.size() < part)
                break;
            last = legal[part - 1];
        }
        return Result<fgv_intent>(FGV_NONE);
    }
};

// On a clock of integer ticks: 60 a second, unless made from `defaults(units_per_second)`.
using Jump = BasicJump<fgv_time>;
using Coyote = BasicCoyote<fgv_time>;
using Intents = BasicIntents<fgv_time>;

// Saves a game's own state with a jump, an intent buffer or both:
// `save_player(buffer, bytes_of(state), jump, intents)`.
template <class... Objects>
List<uint8_t> save_player(Room<uint8_t> buffer, Span<const uint8_t> own,
                          const Objects &...objects) {
    const detail::Player player(objects...);
    const auto write = [&](uint8_t *out, size_t capacity, size_t *count) {
        return fgv_save_player(own.data(), own.size(), player.jump, player.intents, out, capacity,
                               count);
    };
    const Span<uint8_t> room = buffer.made_for(write);
    size_t size = 0;
    const fgv_status code = write(room.data(), room.size(), &size);
    // A size query is no mistake.
    const bool is_query = code == FGV_ERR_TOO_SMALL && room.empty();
    return {is_query ? code : detail::Player::noted(__func__, code, objects...), room.data(), size};
}

// Loads them again, all or none. `flags` is 0 or FGV_LOAD_REPLAY.
template <class... Objects>
Status load_player(Span<const uint8_t> bytes, uint32_t flags, Span<uint8_t> own,
                   Objects &...objects) {
    const detail::Player player(objects...);
    const fgv_status code = fgv_load_player(own.data(), own.size(), player.jump, player.intents,
                                            bytes.data(), bytes.size(), flags);
    return detail::Player::noted(__func__, code, objects...);
}

// A run of a history's frames, empty ones too, for range-for.
class Replay {
public:
    Replay begin() const { return *this; }
    Replay end() const { return {history_, first_ + count_, 0}; }
    FrameInputs operator*() const { return {history_, first_}; }
    Replay &operator++() { return *this = {history_, first_ + 1, count_ - 1}; }
    bool operator!=(const Replay &other) const { return count_ != other.count_; }

private:
    friend class History;
    Replay(const History *history, uint32_t first, uint32_t count)
        : history_(history), first_(first), count_(count) {}

    const History *history_;
    uint32_t first_, count_;
};

// Inputs sorted by frame. It also has the members of Framed and Object above.
class History : public detail::Framed<detail::HistoryApi> {
public:
    using Framed::Framed;

    Status add(uint32_t frame, detail::Action action, uint32_t state,
               const std::array<int32_t, 4> &value) {
        const auto narrow = static_cast<uint16_t>(state < 0xffff ? state : 0xffff);
        const fgv_input input{
            frame, action.id, narrow, {value[0], value[1], value[2], value[3]}, 0};
        return add_inputs({&input, 1});
    }

    FrameInputs replay(uint32_t frame) const { return {this, frame}; }
    Replay replay(uint32_t first_frame, uint32_t count) const { return {this, first_frame, count}; }

    // `save({}).needed()` is the size of the recording.
    List<uint8_t> save(Span<uint8_t> buffer) const {
        return fill(__func__, buffer, fgv_history_save);
    }

    // BEGIN GENERATED cpp history
    Status clear() { return this->call(__func__, fgv_history_clear); }
    Status reset() { return this->call(__func__, fgv_history_reset); }
    Status add(uint32_t frame, detail::Action action, uint32_t state) {
        return this->call(__func__, fgv_history_add, frame, action.id, state);
    }
    Status add_inputs(Span<const fgv_input> inputs) {
        return this->call(__func__, fgv_history_add_inputs, inputs.data(), inputs.size());
    }
    Status release_all(uint32_t frame) {
        return this->call(__func__, fgv_history_release_all, frame);
    }
    Status set_kind(detail::Action action, uint32_t kind) {
        return this->call(__func__, fgv_history_set_kind, action.id, kind);
    }
    List<fgv_input> since(uint32_t frame, Room<fgv_input> buffer) const {
        return this->fill_room(__func__, buffer, fgv_history_since, frame);
    }
    fgv_action_state get_state(uint32_t frame, detail::Action action) const {
        return this->template read<fgv_action_state>(__func__, fgv_history_get_state, frame,
                                                     action.id);
    }
    Result<fgv_input> first() const {
        return this->template ask<fgv_input>(__func__, fgv_history_first);
    }
    Result<fgv_input> last() const {
        return this->template ask<fgv_input>(__func__, fgv_history_last);
    }
    size_t size() const { return this->template read<size_t>(__func__, fgv_history_size); }
    Status clear_until(uint32_t frame) {
        return this->call(__func__, fgv_history_clear_until, frame);
    }
    Status set_end(uint32_t frame) { return this->call(__func__, fgv_history_set_end, frame); }
    Result<uint32_t> get_end() const {
        return this->template ask<uint32_t>(__func__, fgv_history_get_end);
    }
    Status load(Span<const uint8_t> bytes) {
        return this->call(__func__, fgv_history_load, bytes.data(), bytes.size());
    }
    List<uint8_t> encode(uint32_t from, uint32_t through, Room<uint8_t> buffer) {
        return this->fill_room(__func__, buffer, fgv_history_encode, from, through);
    }
    // END GENERATED

private:
    friend class FrameInputs;
};

// The client's predicted states. It also has the members of Framed and Object above.
class Predictions : public detail::Framed<detail::PredictionsApi> {
public:
    using Framed::Framed;

    // BEGIN GENERATED cpp predictions
    Status reset() { return this->call(__func__, fgv_predictions_reset); }
    Status record(uint32_t frame, Span<const uint8_t> bytes) {
        return this->call(__func__, fgv_predictions_record, frame, bytes.data(), bytes.size());
    }
    List<uint8_t> get(uint32_t frame, Span<uint8_t> buffer) const {
        return this->fill(__func__, buffer, fgv_predictions_get, frame);
    }
    fgv_verdict reconcile(uint32_t frame, Span<const uint8_t> bytes) {
        return this->template read<fgv_verdict>(__func__, fgv_predictions_reconcile, frame,
                                                bytes.data(), bytes.size());
    }
    fgv_verdict resolve(uint32_t frame, bool matches) {
        return this->template read<fgv_verdict>(__func__, fgv_predictions_resolve, frame, matches);
    }
    // END GENERATED
};

// The server's end of one connection. It also has the members of Connected and Object above.
class Gate : public detail::Connected<detail::GateApi> {
public:
    using Connected::Connected;

    // A bad packet is the sender's fault: it shows in the status and the stats, not in `error()`.
    Status receive(Span<const uint8_t> packet) {
        const fgv_status status = fgv_gate_receive(handle(), packet.data(), packet.size());
        const bool is_bad =
            status == FGV_ERR_MALFORMED || status == FGV_ERR_MISMATCH || status == FGV_ERR_LIMIT;
        return is_bad ? Status::of_last_call(status) : noted(__func__, status);
    }
    FrameInputs advance() { return {this, read<uint32_t>(__func__, fgv_gate_advance)}; }

    // BEGIN GENERATED cpp gate
    Status reset(uint32_t first_frame) { return this->call(__func__, fgv_gate_reset, first_frame); }
    Status set_allowed(detail::Action action, bool allowed) {
        return this->call(__func__, fgv_gate_set_allowed, action.id, allowed);
    }
    Status set_kind(detail::Action action, uint32_t kind) {
        return this->call(__func__, fgv_gate_set_kind, action.id, kind);
    }
    Status set_range(detail::Action action, uint32_t index, int32_t lowest, int32_t highest) {
        return this->call(__func__, fgv_gate_set_range, action.id, index, lowest, highest);
    }
    List<fgv_input> get_inputs(Room<fgv_input> buffer) const {
        return this->fill_room(__func__, buffer, fgv_gate_get_inputs);
    }
    fgv_action_state get_state(detail::Action action) const {
        return this->template read<fgv_action_state>(__func__, fgv_gate_get_state, action.id);
    }
    bool is_lost() const { return this->template read<bool>(__func__, fgv_gate_is_lost); }
    Status skip_to(uint32_t frame) { return this->call(__func__, fgv_gate_skip_to, frame); }
    List<uint8_t> encode_update(Span<const uint8_t> state, Room<uint8_t> buffer) const {
        return this->fill_room(__func__, buffer, fgv_gate_encode_update, state.data(),
                               state.size());
    }
    fgv_ack get_ack() const { return this->template read<fgv_ack>(__func__, fgv_gate_get_ack); }
    fgv_gate_stats get_stats() const {
        return this->template read_sized<fgv_gate_stats>(__func__, fgv_gate_get_stats);
    }
    // END GENERATED
};

// The player's end of one connection. It also has the members of Connected and Object above.
class Client : public detail::Connected<detail::ClientApi> {
public:
    using Connected::Connected;

    // A damaged update is the link's fault: it shows in the status, and not in `error()`.
    Status receive(Span<const uint8_t> update, detail::Microseconds now) {
        const fgv_status status =
            fgv_client_receive(handle(), update.data(), update.size(), now.count);
        return status == FGV_ERR_MALFORMED ? Status::of_last_call(status) : noted(__func__, status);
    }

    // The inputs of the step that `next` has just given.
    FrameInputs inputs(const fgv_step &step) const { return {this, step.frame}; }

    // BEGIN GENERATED cpp client
    Status reset() { return this->call(__func__, fgv_client_reset); }
    Status set_button(detail::Action action, bool down) {
        return this->call(__func__, fgv_client_set_button, action.id, down);
    }
    Status set_values(detail::Action action, const std::array<int32_t, 4> &values) {
        return this->call(__func__, fgv_client_set_values, action.id, values.data());
    }
    Status set_absolute(detail::Action action, const std::array<int32_t, 4> &values) {
        return this->call(__func__, fgv_client_set_absolute, action.id, values.data());
    }
    Status add_delta(detail::Action action, const std::array<int32_t, 4> &values) {
        return this->call(__func__, fgv_client_add_delta, action.id, values.data());
    }
    Status release_all() { return this->call(__func__, fgv_client_release_all); }
    List<uint8_t> encode(detail::Microseconds now_us, Room<uint8_t> buffer) {
        return this->fill_room(__func__, buffer, fgv_client_encode, now_us.count);
    }
    Result<fgv_step> next(detail::Microseconds now_us) {
        return this->template ask<fgv_step>(__func__, fgv_client_next, now_us.count);
    }
    fgv_action_state get_state(detail::Action action) const {
        return this->template read<fgv_action_state>(__func__, fgv_client_get_state, action.id);
    }
    List<fgv_input> get_inputs(Room<fgv_input> buffer) const {
        return this->fill_room(__func__, buffer, fgv_client_get_inputs);
    }
    Status record(Span<const uint8_t> state) {
        return this->call(__func__, fgv_client_record, state.data(), state.size());
    }
    List<uint8_t> get_server_state(Room<uint8_t> buffer) const {
        return this->fill_room(__func__, buffer, fgv_client_get_server_state);
    }
    List<uint8_t> get_prediction(Room<uint8_t> buffer) const {
        return this->fill_room(__func__, buffer, fgv_client_get_prediction);
    }
    Status keep_prediction() { return this->call(__func__, fgv_client_keep_prediction); }
    fgv_client_stats get_stats() const {
        return this->template read_sized<fgv_client_stats>(__func__, fgv_client_get_stats);
    }
    // END GENERATED
};

inline uint64_t FrameInputs::source() const {
    return gate_ ? gate_->handle().id : client_ ? client_->handle().id : history_->handle().id;
}

inline fgv_action_state FrameInputs::get_state(detail::Action action) const {
    if (gate_)
        return gate_->get_state(action);
    if (client_)
        return client_->get_state(action);
    return history_->get_state(frame_, action);
}

inline List<fgv_input> FrameInputs::get_inputs(Room<fgv_input> buffer) const {
    if (gate_)
        return gate_->get_inputs(buffer);
    if (client_)
        return client_->get_inputs(buffer);
    return history_->fill_room(__func__, buffer, fgv_history_replay, frame_);
}

inline bool FrameInputs::is_lost() const {
    if (gate_)
        return gate_->is_lost();
    return history_ &&
           history_->fill<fgv_input>(__func__, {}, fgv_history_replay, frame_).status() ==
               FGV_HISTORY_LOST;
}

} // namespace forgive

#undef FGV_COLD
#undef FGV_PRINT

#endif // FORGIVE_HPP
