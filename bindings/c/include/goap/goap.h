/* The C interface of goap, in C99. docs/platforms/c-api.md is its manual. Other languages'
 * declarations are generated from it, so run bindings/generator/generate.py after a change.
 *
 * These rules hold throughout:
 * - A function returns a status. After a failure, `goap_message` says why, and nothing has changed
 *   unless the status or the function says so.
 * - A struct that begins with `size` is zeroed and then given its `sizeof` there. Zero or null is
 *   the default of every other field. Where that default is a number other than 0, `GOAP_ZERO`
 *   stands for 0 itself.
 * - A field called `reserved` only takes the place of padding.
 * - Text is UTF-8 and ends with a zero byte. Conditions, effects and expressions are written as in
 *   a domain file, and a list of them or of names has commas: "not hurt, enemies > 0".
 * - What the host passes is copied, but for callbacks and their `user`. Text and lists that the
 *   library gives are its own: they can be passed to the next call, and last no longer.
 * - A function that fills a buffer sets `*count` to the number of entries that there are. If that
 *   is above `capacity`, it fills nothing and returns `GOAP_SHORT_BUFFER`.
 * - Work is counted in expansions, of about a quarter of a microsecond, and never timed.
 * - Times are microseconds of game time, and distances are world units.
 * - An instance and its objects serve one thread at a time. Instances have nothing in common.
 */
#ifndef GOAP_GOAP_H_
#define GOAP_GOAP_H_

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming, google-readability-casting) */

#include <stdint.h>

/* A program that links the static library on Windows defines this, as CMake does. */
#if defined(_WIN32) && defined(GOAP_C_STATIC)
#define GOAP_API
#elif defined(_WIN32) && defined(GOAP_C_BUILD)
#define GOAP_API __declspec(dllexport)
#elif defined(_WIN32)
#define GOAP_API __declspec(dllimport)
#elif defined(__GNUC__)
#define GOAP_API __attribute__((visibility("default")))
#else
#define GOAP_API
#endif

/* Makes the compiler warn of a status that is ignored, unless it is cast to void. */
#if defined(__cplusplus) && __cplusplus >= 201703L
#define GOAP_NODISCARD [[nodiscard]]
#elif !defined(__cplusplus) && !defined(__clang__) && defined(__GNUC__) && __GNUC__ >= 11
#define GOAP_NODISCARD __extension__ [[__nodiscard__]]
#elif defined(__GNUC__) || defined(__clang__)
#define GOAP_NODISCARD __attribute__((warn_unused_result))
#elif defined(_MSC_VER) && defined(_Check_return_)
#define GOAP_NODISCARD _Check_return_
#else
#define GOAP_NODISCARD
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Instances, statuses and handles --------------------------------------------------------- */

/* The release, as 10,000 * major + 100 * minor + patch. */
#define GOAP_VERSION 10000

/* Serves in fields of any signed or floating type. */
#define GOAP_ZERO (-0x40000000)

typedef uint32_t goap_status;
enum {
  GOAP_OK = 0,
  GOAP_BAD_HANDLE = 1,   /* It is null, destroyed, of another kind or of another instance. */
  GOAP_BAD_ARGUMENT = 2, /* A null pointer, a wrong size, or a number that means nothing. */
  GOAP_BAD_CONTENT = 3,  /* A domain, an expression or a save has errors, one to a line. */
  GOAP_NOT_FOUND = 4,    /* There is no such name, file, entity or order. */
  GOAP_SHORT_BUFFER = 5,
  GOAP_REFUSED = 6, /* The call is sound, but the value does not fit or the needs do not hold. */
  GOAP_BUSY = 7,    /* It cannot be done from this callback. */
  GOAP_LOOP = 8,    /* The time has passed, but a loop that takes no time had to be set aside. */
  GOAP_BROKEN = 9,  /* Memory ran out, or a callback threw. The instance can only be closed. */
  GOAP_FILE_ERROR = 10, /* A save file cannot be read or written. */
  GOAP_NO_BODY = 11 /* The time has passed, but an agent lacked the entity or world it needed. */
};

/* Owns every other object. The host keeps this struct, zeroed at first and never moved or copied,
 * which is how an instance that is closed can be told from one that is open. */
typedef struct goap_instance {
  uint64_t opaque[3];
} goap_instance;

/* 0 is the null handle. No handle is used twice, and its number has no meaning. */
typedef uint64_t goap_handle;
typedef goap_handle goap_builder;
typedef goap_handle goap_registry;
typedef goap_handle goap_domain;
typedef goap_handle goap_planner;
typedef goap_handle goap_world;
typedef goap_handle goap_agent_type;
typedef goap_handle goap_crowd;
typedef goap_handle goap_group;
typedef goap_handle goap_agent;
typedef goap_handle goap_scene;
typedef goap_handle goap_objects;
typedef goap_handle goap_job_board;

/* The `GOAP_VERSION` of the library. A program needs one with its header's major and minor. */
GOAP_API uint32_t goap_version(void);

GOAP_NODISCARD GOAP_API goap_status goap_open(goap_instance* goap);
/* Frees all of its objects, and calls no callback. It can then be opened again, as it is: zeroed
 * anew, it would give out the same handles again. */
GOAP_API goap_status goap_close(goap_instance* goap);

/* Why the last call that failed on this thread did so. Never null, whatever `goap` is. It lasts
 * until the next failure. */
GOAP_API const char* goap_message(goap_instance* goap);

/* Ends any handle. Objects can go in any order, since each keeps what it needs of the others. An
 * agent is stopped first, and so are those of a crowd or a group, which go with it. Called from a
 * callback, it takes effect when the call that the callback came from returns. */
GOAP_API goap_status goap_destroy(goap_instance* goap, goap_handle handle);

/* ---- An engine's hooks ----------------------------------------------------------------------- */

/* These two hold for the whole program, and leave no message. Call them before any other thread
 * uses the library. A hook may run on any thread that the library does, and may not call it. */

typedef struct goap_allocator {
  uint32_t size;
  uint32_t flags; /* None so far. */
  void* user;
  /* Both are required. `alignment` is a power of two. Null makes the call that needed the memory
   * fail, mostly with `GOAP_BROKEN`. */
  void* (*allocate)(void* user, uint64_t bytes, uint64_t alignment);
  void (*release)(void* user, void* memory, uint64_t bytes);
} goap_allocator;

/* All later memory comes from it, so it has to last as long as the library is loaded. It is refused
 * a second time, and by a library that shares the program's `operator new`: replace that instead.
 */
GOAP_NODISCARD GOAP_API goap_status goap_set_allocator(const goap_allocator* allocator);

/* Hears of a mistake in the program or its content, while the call that made it is on the stack.
 * That call then fails, or ends a program that cannot catch C++ exceptions. It does not hear of
 * what a correct program meets: a refusal, a short buffer, an agent that is gone or a damaged save.
 */
typedef void (*goap_misuse_handler)(void* user, const char* message);

/* At first it is null. */
GOAP_API void goap_set_misuse_handler(goap_misuse_handler handler, void* user);

/* ---- Values and ids -------------------------------------------------------------------------- */

typedef int64_t goap_time;
#define GOAP_SECOND INT64_C(1000000)
/* Later than any moment that a clock reaches. */
#define GOAP_NEVER ((INT64_C(1) << 61) + 1)

/* The game's own number for something in its world. 0 is none. */
typedef uint64_t goap_entity;

typedef struct goap_vec3 {
  float x;
  float y;
  float z;
} goap_vec3;

/* A number with a double's 53 bits and a decimal exponent of up to 1.3e15 either way. It is
 * `mantissa * 2^(512 * scale)`. The library takes any mantissa, so {1500, 0} is 1500. Of those that
 * it gives, equal numbers have equal parts. */
typedef struct goap_big {
  double mantissa;
  int64_t scale;
} goap_big;

/* Types. Each names the member of `goap_value.as` that holds it. */
enum {
  GOAP_NONE = 0,
  GOAP_FLAG = 1,
  GOAP_CHOICE = 2, /* Only facts have it. They also take an option's name, as text. */
  GOAP_WHOLE = 3,  /* Also serves where a real or a big number is wanted. */
  GOAP_REAL = 4,
  GOAP_TEXT = 5,
  GOAP_POINT = 6,
  GOAP_ENTITY = 7,
  /* There are no lists of it. A variable or a message takes it as a real, up to 1.8e308. */
  GOAP_BIG = 8,
  GOAP_LIST = 16 /* Combined with the type of the entries: GOAP_LIST | GOAP_POINT. */
};

/* The value of a fact, a variable, a parameter or a payload. As a target, it is an entity, a point
 * or none. */
typedef struct goap_value {
  uint32_t type;
  uint32_t count; /* The entries of a list. */
  union {
    uint64_t bits[2]; /* It comes first, so that zeroing the union zeroes all of it. */
    uint8_t flag;     /* 0 or 1. */
    uint32_t choice;  /* The option's place in `one_of`, from 0. */
    int64_t whole;
    double real;
    const char* text;
    goap_vec3 point;
    goap_entity entity;
    const void* list; /* An array of one of the members above. */
    goap_big big;
  } as;
} goap_value;

/* Something that a domain declares, or an order of one agent. 0 is none. Each kind is indexed from
 * 0, in the order of declaration. Channels count as variables, and follow the others. */
typedef uint32_t goap_id;
enum {
  GOAP_FACT = 1,
  GOAP_VARIABLE,
  GOAP_ACTION,
  GOAP_GOAL,
  GOAP_TIMER,
  GOAP_MOOD,
  GOAP_DERIVED,
  GOAP_KIND, /* A kind of object, such as a tree or a pile. */
  GOAP_JOB
};
#define GOAP_ID(kind, index) (((uint32_t)(kind) << 24) | (uint32_t)(index))
#define GOAP_ID_KIND(id) ((uint32_t)(id) >> 24)
#define GOAP_ID_INDEX(id) ((uint32_t)(id) & 0xFFFFFFU)
#define GOAP_ID_IS_ORDER(id) ((uint32_t)(id) >> 31)

/* The bits of every field called `flags`. Each field lists those that it takes. */
enum {
  GOAP_SHARED = 1 << 0,          /* A whole group has one of it. */
  GOAP_CLAMP = 1 << 1,           /* A number stops at its bounds, instead of being refused. */
  GOAP_CHANNEL = 1 << 2,         /* It carries messages, and as a variable is its last payload. */
  GOAP_COMMITTED = 1 << 3,       /* No other goal interrupts a step that is at its target. */
  GOAP_ONLINE_ONLY = 1 << 4,     /* The action is not used while catching up. */
  GOAP_REQUIRED = 1 << 5,        /* The parameter must be given. */
  GOAP_TARGET = 1 << 6,          /* The parameter takes a point or an entity alike. */
  GOAP_FINAL = 1 << 7,           /* The machine ends with this state's result. */
  GOAP_CONDITION = 1 << 8,       /* The behavior only answers a question, and changes nothing. */
  GOAP_STOCK = 1 << 9,           /* The registry starts with the stock behaviors. */
  GOAP_REPORTED = 1 << 10,       /* The host performs the step, and reports its end. */
  GOAP_RESERVE = 1 << 11,        /* A step keeps its target from all other steps that reserve. */
  GOAP_DRAWS = 1 << 12,          /* The crowd keeps what its behaviors draw. */
  GOAP_OFFLINE = 1 << 13,        /* The level's agents run as they do while catching up. */
  GOAP_OFFLINE_EVENTS = 1 << 14, /* Catching up makes events too. There can be millions. */
  GOAP_REFILLS = 1 << 15,        /* Offline, the action has no check, target or walk. */
  GOAP_PREPARE_LATER = 1 << 16,  /* The domain leaves its goals to `goap_domain_prepare`. */
  GOAP_RESETS = 1 << 17,         /* Facts that the action neither keeps nor changes start over. */
  GOAP_ONCE = 1 << 18,           /* The goal is a milestone: once met, it is over for good. */
  GOAP_LEAST_TIME = 1 << 19,     /* The goal's plans minimize time, and foresee timers. */
  GOAP_REMOVES = 1 << 20,        /* The object is gone after the action, or the job's stage. */
  GOAP_KEEP_TARGET = 1 << 21,    /* It stays reserved until the agent sets off for another. */
  GOAP_IMPLICIT = 1 << 22        /* The library has declared the fact, such as "count(tree)". */
};

/* A value under a name: an argument of a node, or a field of a behavior's state. */
typedef struct goap_named {
  goap_value value;
  const char* name;
} goap_named;

/* A parameter of a behavior, a tree or a machine. Data can give it a constant, a variable or an
 * expression. */
typedef struct goap_parameter {
  uint32_t size;
  uint32_t flags;           /* GOAP_REQUIRED, GOAP_TARGET. */
  goap_value default_value; /* Also gives the type, so it is always needed. */
  const char* name;
} goap_parameter;

/* ---- Big numbers ----------------------------------------------------------------------------- */

/* These need no instance, so they serve any thread and leave no message. A null pointer is
 * `GOAP_BAD_ARGUMENT`. `result` may be one of the operands. As with doubles, a result past the
 * range is infinite or 0, and one without a value has a mantissa that is NaN. No fact takes either
 * an infinity or NaN. */

GOAP_API goap_status goap_big_from_parts(double mantissa, int64_t scale, goap_big* result);
/* The nearest double, which may be infinite or 0. */
GOAP_API goap_status goap_big_to_real(const goap_big* a, double* result);

GOAP_API goap_status goap_big_add(const goap_big* a, const goap_big* b, goap_big* result);
GOAP_API goap_status goap_big_subtract(const goap_big* a, const goap_big* b, goap_big* result);
GOAP_API goap_status goap_big_multiply(const goap_big* a, const goap_big* b, goap_big* result);
GOAP_API goap_status goap_big_divide(const goap_big* a, const goap_big* b, goap_big* result);

/* As the functions of expressions, with the same bits on every platform. */
GOAP_API goap_status goap_big_pow(const goap_big* a, const goap_big* b, goap_big* result);
GOAP_API goap_status goap_big_abs(const goap_big* a, goap_big* result);
GOAP_API goap_status goap_big_floor(const goap_big* a, goap_big* result);
GOAP_API goap_status goap_big_ceil(const goap_big* a, goap_big* result);
GOAP_API goap_status goap_big_round(const goap_big* a, goap_big* result);
GOAP_API goap_status goap_big_sqrt(const goap_big* a, goap_big* result);
GOAP_API goap_status goap_big_exp(const goap_big* a, goap_big* result);
GOAP_API goap_status goap_big_log(const goap_big* a, double* result);
GOAP_API goap_status goap_big_log10(const goap_big* a, double* result);

/* -1 if `a` is less than `b`, 0 if they are equal, and 1 if it is more. NaN is `GOAP_REFUSED`. */
GOAP_NODISCARD GOAP_API goap_status goap_big_compare(const goap_big* a, const goap_big* b,
                                                     int32_t* result);

/* Reads decimal text such as "12", "-0.5" or "1.5e1000". Anything else, or too large a number, is
 * `GOAP_BAD_CONTENT`. */
GOAP_NODISCARD GOAP_API goap_status goap_big_parse(const char* text, goap_big* result);

enum {
  GOAP_NOTATION_EXACT,      /* The shortest text that is read back as the same number. */
  GOAP_NOTATION_SCIENTIFIC, /* "1.23e456", and below 1000 "12.5". */
  GOAP_NOTATION_SHORT_SCALE /* "1.23 Qa", and from 1e306 on scientific. */
};

/* Room for the text of any big number. */
#define GOAP_BIG_TEXT_SIZE 48

/* `decimals` is taken from 0 to 14, and ignored by the exact notation. `count`, which may be null,
 * includes the zero byte. */
GOAP_API goap_status goap_big_text(const goap_big* a, uint32_t notation, int32_t decimals,
                                   char* text, uint32_t capacity, uint32_t* count);

/* ---- Building a domain ----------------------------------------------------------------------- */

/* Declarations may come in any order. They are checked together, by `goap_domain_create`. */
GOAP_NODISCARD GOAP_API goap_status goap_builder_create(goap_instance* goap, goap_builder* builder);

typedef struct goap_fact_options {
  uint32_t size;
  uint32_t flags; /* GOAP_SHARED, GOAP_CLAMP. */
  /* Also gives the type. By default false, a choice's first option, the real 0 with a rate, or the
   * whole 0 with only a cap. */
  goap_value start;
  goap_value min;     /* By default 0. */
  goap_value max;     /* By default the largest of its type. */
  const char* name;   /* With one such as "tree.height", each object of that kind has the fact. */
  const char* one_of; /* The options, which make it a choice. */
  const char* rate;   /* What a real or big fact gains each second. */
  const char* cap;    /* No gain takes a number above it. */
} goap_fact_options;

/* A named expression, which is read like a fact and is never set or saved. */
typedef struct goap_derived_options {
  uint32_t size;
  uint32_t flags; /* None so far. */
  const char* name;
  const char* expression; /* Required. */
} goap_derived_options;

typedef struct goap_variable_options {
  uint32_t size;
  uint32_t flags;   /* GOAP_SHARED, GOAP_CHANNEL. */
  goap_value start; /* Also gives the type. By default false. */
  const char* name;
} goap_variable_options;

/* A part of an action's result that is left to chance. */
typedef struct goap_outcome {
  uint32_t size;
  uint32_t flags;      /* None so far. */
  const char* chance;  /* By default "1". */
  const char* effects; /* Required. They may draw with `random(a, b)`. */
} goap_outcome;

typedef struct goap_action_options {
  uint32_t size;
  uint32_t flags; /* GOAP_COMMITTED, GOAP_ONLINE_ONLY, GOAP_REFILLS, GOAP_RESETS, GOAP_REMOVES. */
  const char* name;
  const char* cost;     /* By default "1". */
  const char* duration; /* In seconds, like all times in expressions. By default "0". */
  const char* needs;
  const char* effects;
  const char* expects;          /* Effects that the planner assumes and the agent never applies. */
  const char* behavior;         /* The tree, machine or registered behavior that performs it. */
  const char* keep_while;       /* Needs that must go on holding: the step stops when one fails. */
  const char* keep;             /* The facts that GOAP_RESETS leaves alone. */
  const goap_outcome* outcomes; /* Drawn one by one, after the effects. */
  uint32_t outcome_count;
  uint32_t reserved;
  const char* at;      /* A kind. It is done at one such object, which the planner chooses. */
  const char* becomes; /* The kind that the object then is, with its facts at their starts. */
  /* An action that has been added before this one. The object is where that was last done. */
  const char* same_as;
} goap_action_options;

/* What is to come about at a job's object: one of `wants`, `becomes` and GOAP_REMOVES. */
typedef struct goap_job_stage {
  uint32_t size;
  uint32_t flags;      /* GOAP_REMOVES. */
  const char* wants;   /* Conditions on the object's facts, which may be worked on side by side. */
  const char* becomes; /* A kind. */
} goap_job_stage;

/* Work on one object that a team shares out, once the host has posted it on a job board. */
typedef struct goap_job_options {
  uint32_t size;
  uint32_t stage_count; /* At least 1. */
  double priority;      /* Of a share, among a member's goals. */
  double share;         /* How far one share takes a number toward what is wanted. By default 1. */
  const goap_job_stage* stages; /* One after another. */
  const char* name;
  const char* at;   /* The kind of object that it is posted for. Required. */
  const char* when; /* Must hold for a member to be given a share. */
} goap_job_options;

typedef struct goap_goal_options {
  uint32_t size;
  uint32_t flags;   /* GOAP_LEAST_TIME, and GOAP_ONCE, which an order is anyway. */
  const char* name; /* An order needs none. */
  const char* when;
  const char* keep_while;
  const char* wants;    /* Required, unless there is `maximize`. */
  const char* priority; /* Higher is more urgent. By default "0". */
  const char* maximize; /* A number to raise as fast as can be. Such a goal is never met. */
} goap_goal_options;

typedef struct goap_timer_options {
  uint32_t size;
  uint32_t flags;  /* GOAP_SHARED. */
  goap_time every; /* Either this or `period` is required. */
  const char* name;
  const char* when;
  const char* effects;
  const char* period; /* `every` as an expression, in seconds. */
} goap_timer_options;

/* The rules for an absence, which lasts from a catch-up until the next frame. */
typedef struct goap_away_options {
  uint32_t size;
  uint32_t flags;    /* None so far. */
  const char* flag;  /* A fact that is true throughout. */
  const char* limit; /* The most seconds of it that count, read as it begins. By default all. */
} goap_away_options;

/* A gauge from 0 to 1. The choice fact "mood" names the strongest that is above its threshold. */
typedef struct goap_mood_options {
  uint32_t size;
  uint32_t flags;      /* None so far. */
  goap_time half_life; /* By default 10 seconds. */
  double threshold;    /* By default 0.3. */
  double speed;        /* Multiplies the speed of travel while it is the mood. By default 1. */
  const char* name;
  /* Each entry is `on` a channel, `completed` or `failed` of an action, or `reached` of a goal,
   * and raises it by 1 unless it says otherwise: "on alarm, failed attack by 0.25". */
  const char* raised_by;
} goap_mood_options;

GOAP_NODISCARD GOAP_API goap_status goap_builder_add_fact(goap_instance* goap, goap_builder builder,
                                                          const goap_fact_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_variable(goap_instance* goap,
                                                              goap_builder builder,
                                                              const goap_variable_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_action(goap_instance* goap,
                                                            goap_builder builder,
                                                            const goap_action_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_goal(goap_instance* goap, goap_builder builder,
                                                          const goap_goal_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_timer(goap_instance* goap,
                                                           goap_builder builder,
                                                           const goap_timer_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_mood(goap_instance* goap, goap_builder builder,
                                                          const goap_mood_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_derived(goap_instance* goap,
                                                             goap_builder builder,
                                                             const goap_derived_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_kind(goap_instance* goap, goap_builder builder,
                                                          const char* name);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_job(goap_instance* goap, goap_builder builder,
                                                         const goap_job_options* options);
/* What a unit of the way to a target adds to a plan's cost. It is 1 at first, and may be 0. */
GOAP_NODISCARD GOAP_API goap_status goap_builder_set_travel_cost(goap_instance* goap,
                                                                 goap_builder builder, double cost);
/* Replaces any rules that were set before. */
GOAP_NODISCARD GOAP_API goap_status goap_builder_set_away(goap_instance* goap, goap_builder builder,
                                                          const goap_away_options* options);
/* Lets old saves find a fact, an option, an action or a goal under its new name. */
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_rename(goap_instance* goap,
                                                            goap_builder builder,
                                                            const char* former,
                                                            const char* present);

/* Adds a node as the last child of `parent`, or for 0 as a root. `kind` is a built-in node or a
 * registered behavior. An argument that is text is read as in a file, so it can be an expression or
 * a variable's name. Nodes are numbered from 1, and `node` may be null. */
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_node(goap_instance* goap, goap_builder builder,
                                                          uint32_t parent, const char* kind,
                                                          const goap_named* arguments,
                                                          uint32_t count, uint32_t* node);

typedef struct goap_tree_options {
  uint32_t size;
  uint32_t flags; /* None so far. */
  uint32_t root;  /* A node that has all of its descendants. Required. */
  uint32_t parameter_count;
  const goap_parameter* parameters;
  const char* name;
} goap_tree_options;

typedef struct goap_machine_state {
  uint32_t size;
  uint32_t flags; /* GOAP_FINAL. */
  uint32_t enter; /* Each of these three is a node, as a tree's root is, or 0. */
  uint32_t update;
  uint32_t exit;
  uint32_t reserved;
  const char* name;
} goap_machine_state;

/* The result of its state that a transition waits for. */
enum { GOAP_AFTER_NOTHING, GOAP_AFTER_SUCCESS, GOAP_AFTER_FAILURE, GOAP_AFTER_EITHER };

typedef struct goap_transition {
  uint32_t size;
  uint32_t after;
  const char* from; /* A list of states. By default any. */
  const char* to;   /* Required. */
  const char* when;
  const char* on; /* A channel on which a message must arrive. */
} goap_transition;

typedef struct goap_machine_options {
  uint32_t size;
  uint32_t state_count;
  uint32_t transition_count;
  uint32_t parameter_count;
  const goap_machine_state* states;
  const goap_transition* transitions; /* Of those that apply, the first is taken. */
  const goap_parameter* parameters;
  const char* name;
  const char* start;    /* By default the first state. */
  const char* variable; /* A text variable that has the state's name, and changes it when set. */
} goap_machine_options;

GOAP_NODISCARD GOAP_API goap_status goap_builder_add_tree(goap_instance* goap, goap_builder builder,
                                                          const goap_tree_options* options);
GOAP_NODISCARD GOAP_API goap_status goap_builder_add_machine(goap_instance* goap,
                                                             goap_builder builder,
                                                             const goap_machine_options* options);

/* ---- Domains --------------------------------------------------------------------------------- */

/* Exactly one of `builder`, `path` and `text` is given. */
typedef struct goap_domain_options {
  uint32_t size;
  uint32_t flags;       /* GOAP_PREPARE_LATER. */
  goap_builder builder; /* It stays as it is, and can be used again. */
  /* Has the behaviors that trees, machines and agent types name. Without it, a domain that names
   * any serves only for planning. */
  goap_registry registry;
  /* With `GOAP_ZERO` bytes there are no tables. With `GOAP_ZERO` effort, hard searches make them.
   */
  int64_t table_bytes; /* For the tables of all goals. By default 4 MiB. */
  int64_t effort;      /* For making them, in units of about a microsecond. By default 50,000. */
  const char* path;    /* Of a domain file. */
  const char* text;    /* The contents of one, in YAML or JSON. */
  const char* name;    /* What messages call `text`. By default "domain". */
  /* From `goap_domain_save_tables`, in place of preparing. If they are stale or damaged, the goals
   * are prepared as usual, and the domain's warnings say so. */
  const uint8_t* tables;
  uint32_t tables_size;
  uint32_t reserved;
} goap_domain_options;

/* Checks the domain and prepares its goals. */
GOAP_NODISCARD GOAP_API goap_status goap_domain_create(goap_instance* goap,
                                                       const goap_domain_options* options,
                                                       goap_domain* domain);
/* Goes on preparing for about so much effort, or for 0 to the end. `progress` is 1 once it is done.
 * Whatever needs the tables sooner first completes them, so they never depend on the slices. */
GOAP_NODISCARD GOAP_API goap_status goap_domain_prepare(goap_instance* goap, goap_domain domain,
                                                        int64_t effort, double* progress);
/* The tables, as bytes that are the same on every platform. */
GOAP_API goap_status goap_domain_save_tables(goap_instance* goap, goap_domain domain,
                                             uint8_t* bytes, uint32_t capacity, uint32_t* count);

/* `kind` is one of `GOAP_FACT` to `GOAP_JOB`. */
GOAP_NODISCARD GOAP_API goap_status goap_domain_find(goap_instance* goap, goap_domain domain,
                                                     uint32_t kind, const char* name, goap_id* id);
GOAP_NODISCARD GOAP_API goap_status goap_domain_count(goap_instance* goap, goap_domain domain,
                                                      uint32_t kind, uint32_t* count);

typedef struct goap_info {
  uint32_t size;
  uint32_t flags;    /* Those of its declaration, and GOAP_IMPLICIT. */
  goap_value start;  /* Of a fact or a variable. */
  goap_value min;    /* Of a fact that is a number. */
  goap_value max;    /* The same. */
  goap_value one_of; /* Of a choice: a list of texts. */
  const char* name;
  const char* note;
  uint32_t type; /* Of a fact, a variable or a derived value. A derived choice is text. */
  goap_id kind;  /* That of the objects that have the fact, or that the action or job is `at`. */
} goap_info;

/* The host sets `info->size`, and the library the rest. It takes whatever an agent may be doing: an
 * order has only a name, such as "order 1", and the id 0 only an empty one. */
GOAP_NODISCARD GOAP_API goap_status goap_domain_describe(goap_instance* goap, goap_domain domain,
                                                         goap_id id, goap_info* info);
/* What is probably a mistake, one to a line. Empty if there is nothing. */
GOAP_NODISCARD GOAP_API goap_status goap_domain_warnings(goap_instance* goap, goap_domain domain,
                                                         const char** text);

/* ---- Planning and explaining ----------------------------------------------------------------- */

enum {
  GOAP_MODE_BEST,    /* The cheapest plan found within the budget. */
  GOAP_MODE_OPTIMAL, /* A plan only when it is proven cheapest. */
  GOAP_MODE_FAST     /* A good plan, as soon as possible. */
};

/* Gives a fact a value. For an action, a number is an extra cost and false disables it. */
typedef struct goap_setting {
  goap_value value;
  goap_id id;
  uint32_t reserved;
} goap_setting;

/* A thing at which actions are done. */
typedef struct goap_object {
  goap_entity entity; /* Each needs one of its own. */
  goap_id kind;
  goap_vec3 position;
  uint32_t fact_count;
  uint32_t reserved;
  const goap_setting* facts; /* Those of its kind's that are not at their starts. */
} goap_object;

/* Where an agent is, and the objects around it on open ground. They come from `path`, from `text`,
 * or else from `position`, `speed` and `objects`. */
typedef struct goap_scene_options {
  uint32_t size;
  uint32_t object_count;
  goap_domain domain; /* Required. */
  goap_vec3 position;
  float speed; /* World units a second, for a goal that minimizes time. By default 1. */
  const goap_object* objects;
  const char* path; /* Of a scene file. Its objects' entities are 1, 2 and so on. */
  const char* text; /* The contents of one, in YAML or JSON. */
  const char* name; /* What messages call `text`. By default "scene". */
} goap_scene_options;

/* A scene never changes. A new one needs no preparing of the domain. */
GOAP_NODISCARD GOAP_API goap_status goap_scene_create(goap_instance* goap,
                                                      const goap_scene_options* options,
                                                      goap_scene* scene);
/* The name that the file gives one of its objects. Without a file, it is one such as "#7". */
GOAP_NODISCARD GOAP_API goap_status goap_scene_name(goap_instance* goap, goap_scene scene,
                                                    goap_entity entity, const char** name);

typedef struct goap_request {
  uint32_t size;
  uint32_t mode;
  goap_id goal;
  uint32_t setting_count;
  goap_agent agent;   /* Whose facts are the start. By default the domain's start. */
  int64_t expansions; /* The search's whole budget. By default 4,000,000. */
  const goap_setting* settings;
  const char* wants;       /* A goal made on the spot, in place of `goal`. */
  goap_scene surroundings; /* The objects that the plan can use. By default there are none. */
} goap_request;

enum {
  GOAP_PLAN_FOUND,         /* It has no steps if the goal holds already. */
  GOAP_PLAN_UNREACHABLE,   /* It is proven that there is none. */
  GOAP_PLAN_LIMIT_REACHED, /* The budget ran out first. */
  GOAP_PLAN_SEARCHING      /* The search is paused. Any steps are the best plan so far. */
};

typedef struct goap_plan {
  uint32_t size;
  uint32_t status;
  uint32_t optimal; /* 1 if it is proven that no plan is cheaper. */
  uint32_t step_count;
  double cost;
  int64_t expanded;   /* The work so far. */
  double lower_bound; /* It is proven that no plan costs less. */
} goap_plan;

/* Exactly `times` single applications of one action, or else a wait or a loop. Only plans in which
 * time matters have waits, and only very long ones have loops. */
typedef struct goap_step {
  int64_t times;
  goap_id action; /* None for a wait or a loop. */
  /* 1 if the wait pays in itself. Any other lasts just until the next step can start, or the goal
   * is met, and an agent that is ahead or behind adjusts it. */
  uint32_t deliberate;
  goap_time wait; /* Its whole length, with any part that has passed. */
  uint32_t loop;  /* 0 unless it is a loop. See `goap_loop_steps`. */
  uint32_t reserved;
  goap_entity target; /* The entity that the plan has chosen for the action, or 0. */
} goap_step;

/* A planner holds one search, and its result. */
GOAP_NODISCARD GOAP_API goap_status goap_planner_create(goap_instance* goap, goap_domain domain,
                                                        goap_planner* planner);
/* Searches for about `slice` expansions, or for 0 to the end. A null request continues the paused
 * search; the plan does not depend on the slices. The host sets `plan->size`. */
GOAP_NODISCARD GOAP_API goap_status goap_planner_find(goap_instance* goap, goap_planner planner,
                                                      const goap_request* request, int64_t slice,
                                                      goap_plan* plan);
/* Ends the paused search as if its budget had run out, so with the best plan that it has. */
GOAP_NODISCARD GOAP_API goap_status goap_planner_stop(goap_instance* goap, goap_planner planner,
                                                      goap_plan* plan);
GOAP_API goap_status goap_planner_steps(goap_instance* goap, goap_planner planner, goap_step* steps,
                                        uint32_t capacity, uint32_t* count);
/* The steps that a loop goes through `times` times. Its number holds on the thread that got it,
 * until that next calls `goap_planner_steps` or `goap_agent_plan`. */
GOAP_API goap_status goap_loop_steps(goap_instance* goap, uint32_t loop, goap_step* steps,
                                     uint32_t capacity, uint32_t* count);

/* Says why the request has the plan that it has, or none. For a request without a goal, it says
 * which goal an agent would take up, and why no other. With an `action`, it says what that saves
 * the plan, or why the plan does not use it. It searches several times, so it is not for every
 * frame. */
GOAP_NODISCARD GOAP_API goap_status goap_domain_explain(goap_instance* goap, goap_domain domain,
                                                        const goap_request* request, goap_id action,
                                                        const char** text);
/* Says what the target of a step saves over the best plan without it. `step` counts from 0 in the
 * plan that the planner has found. It searches once more. */
GOAP_NODISCARD GOAP_API goap_status goap_planner_explain_target(goap_instance* goap,
                                                                goap_planner planner, uint32_t step,
                                                                const char** text);

/* ---- The world ------------------------------------------------------------------------------- */

/* The coordinates that count in a distance, and that travel changes. */
enum { GOAP_XYZ, GOAP_XZ, GOAP_XY };

/* One frame's worth of travel. */
typedef struct goap_move {
  uint32_t size;
  uint32_t axes;
  goap_entity entity;
  goap_time elapsed; /* 0 when the journey starts, which only asks whether it is there already. */
  goap_vec3 destination;
  float range; /* How near is near enough. */
  float speed; /* World units a second. */
  uint32_t running;
} goap_move;

enum { GOAP_MOVING, GOAP_ARRIVED, GOAP_BLOCKED };

/* Where a query looks, and for what. */
typedef struct goap_area {
  uint64_t tags;      /* An entity must have one of these bits. 0 stands for any entity. */
  goap_entity except; /* Usually the one who asks. */
  goap_vec3 center;
  float radius; /* The edge is included. It may be infinite. */
} goap_area;

typedef struct goap_neighbor {
  goap_entity entity;
  goap_vec3 position;
  float distance; /* From the area's center. The game's own query need not fill it in. */
} goap_neighbor;

/* The entities, the terrain, the reservations and the squads.
 *
 * Without `position`, the library keeps the entities, and the host reads and writes them in bulk.
 * Every callback is optional. One that returns `uint32_t` gives 0 for no, unless it says more. */
typedef struct goap_world_options {
  uint32_t size;
  uint32_t axes;
  const char* tags;    /* The names by which data refers to tags, from the lowest bit up. */
  const char* figures; /* The facts and variables that squads sum up over their members. */
  const struct goap_memory* squad_memory; /* Only `capacity`, `half_life` and `threshold` count. */
  void* user;

  /* The host's own entities. The other six need the first. */
  uint32_t (*position)(void* user, goap_entity entity, goap_vec3* position);
  void (*set_position)(void* user, goap_entity entity, const goap_vec3* position);
  uint32_t (*facing)(void* user, goap_entity entity, goap_vec3* direction);
  void (*set_facing)(void* user, goap_entity entity, const goap_vec3* direction);
  uint32_t (*spawn_point)(void* user, goap_entity entity, goap_vec3* position);
  /* Starts a named activity, such as an animation. An empty name ends it. */
  void (*play)(void* user, goap_entity entity, const char* activity);
  /* Points `*found` at the entities in the area that have one of its tags, in any order, and
   * returns how many there are. It may add some that are too far. They are read at once. */
  uint32_t (*query)(void* user, const goap_area* area, const goap_neighbor** found);

  /* The host's own mover; by default a straight line. `move` is called in every frame of a journey,
   * and returns `GOAP_MOVING`, `GOAP_ARRIVED` or `GOAP_BLOCKED`. `*position` is where the entity
   * is, and it is put wherever the callback changes that to. */
  uint32_t (*move)(void* user, const goap_move* move, goap_vec3* position);
  /* A journey is given up before it arrived. */
  void (*halt)(void* user, goap_entity entity);
  /* Whether the entity can get to a random point, which it may change to one nearby. */
  uint32_t (*reachable)(void* user, goap_entity entity, goap_vec3* point);

  /* The host's own terrain; by default open ground. */
  uint32_t (*sees)(void* user, const goap_vec3* from, const goap_vec3* to);
  /* Of the way that ends within `range` of `to`. Infinite or NaN if there is none. Less than
   * the straight way counts as that. */
  double (*path_length)(void* user, const goap_vec3* from, const goap_vec3* to, float range);

  const char* orders; /* The game's own kinds of order for squads, such as "suppress". */
} goap_world_options;

GOAP_NODISCARD GOAP_API goap_status goap_world_create(goap_instance* goap,
                                                      const goap_world_options* options,
                                                      goap_world* world);

/* An entity as it enters the world. Its position is also its spawn point. */
typedef struct goap_body {
  goap_entity entity;
  uint64_t tags;
  goap_vec3 position;
  goap_vec3 facing; /* With a length of 0 it sees all around, until it first moves or turns. */
} goap_body;

/* Properties of an entity, and the type of each. The first four are of those that the library
 * keeps. */
enum {
  GOAP_POSITION, /* goap_vec3. */
  GOAP_FACING,   /* goap_vec3. */
  GOAP_TAGS,     /* uint64_t. */
  GOAP_ACTIVITY, /* const char*: what it is playing. */
  GOAP_HOLDER,   /* goap_entity: one who has reserved it, or 0. */
  GOAP_SQUAD, /* uint64_t: the game's own number for its squad, or 0. It joins in the last rank. */
  GOAP_RANK,  /* uint32_t: its place in its squad. It can be set only to 0, the leader's. */
  GOAP_CAPACITY,     /* uint32_t: how many can reserve it at once, at first 1. */
  GOAP_HOLDER_COUNT, /* uint32_t: how many have reserved it. It can only be read. */
  GOAP_HELD_COUNT, /* uint32_t: how many it has reserved, but for later steps. It can only be read.
                    */
  GOAP_ANSWER      /* uint32_t: what has become of its last squad order. It can only be read. */
};

/* Like all bulk calls, these four skip an entry that fails, do the rest, and report the first
 * failure. What is read for such an entry is zero. `values` has one for each entity. */
GOAP_NODISCARD GOAP_API goap_status goap_world_add(goap_instance* goap, goap_world world,
                                                   const goap_body* bodies, uint32_t count);
GOAP_NODISCARD GOAP_API goap_status goap_world_remove(goap_instance* goap, goap_world world,
                                                      const goap_entity* entities, uint32_t count);
GOAP_NODISCARD GOAP_API goap_status goap_world_set(goap_instance* goap, goap_world world,
                                                   const goap_entity* entities, uint32_t count,
                                                   uint32_t property, const void* values);
GOAP_NODISCARD GOAP_API goap_status goap_world_get(goap_instance* goap, goap_world world,
                                                   const goap_entity* entities, uint32_t count,
                                                   uint32_t property, void* values);
/* Undoes the setting of `GOAP_HOLDER` for one holder. A plan keeps what it has reserved. */
GOAP_NODISCARD GOAP_API goap_status goap_world_release(goap_instance* goap, goap_world world,
                                                       goap_entity target, goap_entity holder);
/* As many of the nearest as fit, nearest first. So this buffer is never short. */
GOAP_NODISCARD GOAP_API goap_status goap_world_nearest(goap_instance* goap, goap_world world,
                                                       const goap_area* area,
                                                       goap_neighbor* neighbors, uint32_t capacity,
                                                       uint32_t* count);

/* ---- Objects and jobs ------------------------------------------------------------------------ */

/* The facts of the things in a world. An entity is an object for as long as it has a tag with the
 * name of one of the domain's kinds. Its facts are at their starts until something sets them. */
typedef struct goap_objects_options {
  uint32_t size;
  uint32_t flags;     /* None so far. */
  goap_domain domain; /* Required. The ids in the functions below are this domain's. */
  goap_world world;   /* Required. It needs a tag for each kind. */
  void* user;
  /* Only for the host's own entities, which need it if an action turns or removes an object. It
   * gives the entity the tag `to` in place of `from`, or removes it if `to` is 0. The world's
   * callbacks must show that as soon as it returns. */
  void (*change)(void* user, goap_entity entity, uint64_t from, uint64_t to);
} goap_objects_options;

GOAP_NODISCARD GOAP_API goap_status goap_objects_create(goap_instance* goap,
                                                        const goap_objects_options* options,
                                                        goap_objects* objects);
/* The tag that makes an entity an object of the kind. */
GOAP_NODISCARD GOAP_API goap_status goap_objects_tags(goap_instance* goap, goap_objects objects,
                                                      goap_id kind, uint64_t* tags);
/* 0 if the entity is no object. With the tags of several kinds, it is of the first. */
GOAP_NODISCARD GOAP_API goap_status goap_objects_kind(goap_instance* goap, goap_objects objects,
                                                      goap_entity entity, goap_id* kind);
/* These two give `GOAP_NOT_FOUND` unless the entity is of the fact's kind. */
GOAP_NODISCARD GOAP_API goap_status goap_objects_get(goap_instance* goap, goap_objects objects,
                                                     goap_entity entity, goap_id fact,
                                                     goap_value* value);
GOAP_NODISCARD GOAP_API goap_status goap_objects_set(goap_instance* goap, goap_objects objects,
                                                     goap_entity entity, goap_id fact,
                                                     const goap_value* value);

/* The jobs that the host wants done. Its members are the agents of one crowd whose types have it as
 * their `jobs`, and have that same domain. Each share of the work goes to the free member that can
 * do it cheapest. */
GOAP_NODISCARD GOAP_API goap_status goap_job_board_create(goap_instance* goap, goap_domain domain,
                                                          goap_job_board* board);
/* It is refused if the job is posted for that target already. It is taken off the board when it is
 * done, or when its target is gone or of another kind. */
GOAP_NODISCARD GOAP_API goap_status goap_job_board_post(goap_instance* goap, goap_job_board board,
                                                        goap_id job, goap_entity target);
/* Members give up their shares of it within their `check_retry`. As the next function does, it
 * gives `GOAP_NOT_FOUND` unless the job is posted for that target. */
GOAP_NODISCARD GOAP_API goap_status goap_job_board_cancel(goap_instance* goap, goap_job_board board,
                                                          goap_id job, goap_entity target);
/* The stage that is being worked on, from 0. */
GOAP_NODISCARD GOAP_API goap_status goap_job_board_stage(goap_instance* goap, goap_job_board board,
                                                         goap_id job, goap_entity target,
                                                         uint32_t* stage);
/* How many jobs are posted. */
GOAP_NODISCARD GOAP_API goap_status goap_job_board_size(goap_instance* goap, goap_job_board board,
                                                        uint32_t* size);

/* ---- Callbacks and behaviors ----------------------------------------------------------------- */

/* Why a behavior stopped, or why an event happened. */
enum {
  GOAP_REASON_NONE,
  GOAP_REASON_SUCCEEDED,
  GOAP_REASON_FAILED,         /* The behavior, the outcome or the host's report said so. */
  GOAP_REASON_INTERRUPTED,    /* Something more urgent came up. */
  GOAP_REASON_CANCELED,       /* The host canceled the order, or stopped or reset the agent. */
  GOAP_REASON_OFFLINE,        /* The agent went offline. */
  GOAP_REASON_KEEP_WHILE,     /* The goal's or the action's `keep_while` no longer holds. */
  GOAP_REASON_MOST_URGENT,    /* No goal with a higher priority has a plan. */
  GOAP_REASON_NEW_GOAL,       /* The plan is the goal's first. */
  GOAP_REASON_PLAN_BROKEN,    /* The rest of the plan no longer reaches the goal. */
  GOAP_REASON_STEP_FAILED,    /* The plan replaces one whose step failed. */
  GOAP_REASON_UNREACHABLE,    /* It is proven that there is no plan. */
  GOAP_REASON_LIMIT_REACHED,  /* The search ran out of budget. */
  GOAP_REASON_CHECK_FAILED,   /* The action's check says that it is not available. */
  GOAP_REASON_NEEDS_UNMET,    /* The action's needs do not hold on the way to its target. */
  GOAP_REASON_BAD_DURATION,   /* The action's duration is negative or has no value. */
  GOAP_REASON_TARGET_LOST,    /* The target, or the agent's own entity, is gone. */
  GOAP_REASON_BLOCKED,        /* The mover cannot get to the target. */
  GOAP_REASON_EFFECTS_FAILED, /* An effect has no value or would leave its fact's range. */
  GOAP_REASON_REFUSED,        /* Another agent has its target. */
  GOAP_REASON_CHEAPER_PLAN,   /* A change from outside has made another plan cheaper. */
  GOAP_REASON_NEEDLESS,       /* What the step was on its way to do has been done. */
  GOAP_REASON_RESUMED,        /* The goal that displaced this one has failed at once. */
  GOAP_REASON_IN_VAIN,        /* What the action expects does not come. */
  GOAP_REASON_LOOP,           /* The action is in a loop that takes no time. */
  GOAP_REASON_NO_DURATION,    /* Offline, the action has no duration to take. */
  GOAP_REASON_NO_BEHAVIOR,    /* The action names a behavior that the type was not given. */
  GOAP_REASON_NO_BODY         /* The agent has no entity, or its crowd has no world. */
};

/* What a callback is told. It passes `agent` to the agent functions to read or change more. A
 * callback must return: it may neither throw nor jump out. */
typedef struct goap_context {
  uint32_t size;
  uint32_t reason;  /* In `stop`. */
  goap_id arriving; /* The channel on which a message is arriving. */
  uint32_t offline; /* 1 while the agent catches up. */
  goap_agent agent;
  goap_entity entity;
  goap_time time;          /* The agent's clock. */
  goap_time elapsed;       /* Since the behavior's last update; 0 in its first. */
  goap_time step_duration; /* What the step's action declares, less what was spent of it offline. */
  /* What the step's check chose. A check has one only when it is asked again during a step, and
   * then keeps the step to its target by giving the same. */
  goap_value target;
  /* These are a behavior's, in the order of declaration. It may write the values of `state`. Text
   * and lists last for the call, unless it sets the variable that they come from. */
  const goap_value* arguments;
  goap_value* state;
} goap_context;

/* What an update returns. Anything else is a failure. A running behavior says when it next needs an
 * update, and must put up with getting one sooner. */
enum {
  GOAP_FAILURE,
  GOAP_SUCCESS,
  GOAP_RUNNING,       /* Until the end of the next frame. */
  GOAP_RUNNING_UNTIL, /* Until exactly `*wake`, however the frames fall. */
  GOAP_WATCHING       /* Until a value changes, a message comes, the host wakes it, or `*wake`. */
};

/* A run is one start, updates, and exactly one stop, which comes before its successor's start. */
typedef struct goap_behavior_options {
  uint32_t size;
  uint32_t flags; /* GOAP_CONDITION, which has only an `update`, and no state. */
  uint32_t parameter_count;
  uint32_t state_count;
  const goap_parameter* parameters;
  /* What each run remembers, with start values: flags, numbers, points and entities. It lives in
   * the agent and is saved by name. Restoring calls neither `start` nor `stop`. */
  const goap_named* state;
  const char* name;
  void* user;
  void (*start)(void* user, const goap_context* context);
  /* Required. `*wake` is `GOAP_NEVER` at first. */
  uint32_t (*update)(void* user, const goap_context* context, goap_time* wake);
  void (*stop)(void* user, const goap_context* context);
} goap_behavior_options;

/* Deals one blow, and returns 1 if it was the last. The context is the attacker's. */
typedef uint32_t (*goap_strike)(void* user, const goap_context* context, goap_entity target,
                                double damage);

/* All but `flags` is for the stock behaviors. */
typedef struct goap_registry_options {
  uint32_t size;
  uint32_t flags;   /* GOAP_STOCK. */
  goap_world world; /* For those that look for entities or test the terrain. */
  void* user;
  goap_strike strike; /* For `attack`. */
} goap_registry_options;

GOAP_NODISCARD GOAP_API goap_status goap_registry_create(goap_instance* goap,
                                                         const goap_registry_options* options,
                                                         goap_registry* registry);
/* Domains that already have the registry get the behavior too, for agent types made later. */
GOAP_NODISCARD GOAP_API goap_status goap_registry_add(goap_instance* goap, goap_registry registry,
                                                      const goap_behavior_options* options);

/* ---- Agent types ----------------------------------------------------------------------------- */

/* The result of a procedural check: what the world says about an action right now. */
typedef struct goap_check {
  goap_value target;
  /* Added to the action's cost in a plan. Negative counts as 0. Infinity or NaN leaves the action
   * out of the plan. */
  double extra_cost;
  uint32_t available;
  uint32_t reserved;
} goap_check;

/* What the game attaches to one action. Offline, a step has its check, its walk and its outcome,
 * and takes its duration in place of `behavior` or the host's report. For an action that is done
 * `at` a kind, the plan chooses the target, and `range`, `radius` and `path_cost` are as for
 * `tags`. */
typedef struct goap_binding {
  uint32_t size;
  uint32_t flags; /* GOAP_REPORTED, GOAP_RESERVE, and with that GOAP_KEEP_TARGET. */
  /* A step first moves to within this distance of its target. By default 0.5 for `safe_zone`, 1.2
   * for `enemies`, 1 for `tags`, `variable` and GOAP_RESERVE, and otherwise it does not move. */
  float range;
  float radius; /* For `tags`: entities that are further do not count. By default all do. */
  /* For `tags`, `variable` and GOAP_RESERVE: the cost of each unit of the way. By default 1. */
  double path_cost;
  goap_time swing; /* For `enemies`: the time that a blow takes. By default a second. */

  /* Each of these four chooses the target, and has the step travel to it. At most one is given. */
  goap_value safe_zone; /* This point or entity. */
  const char* tags;     /* The entity with the shortest path that has one of them and is free. */
  const char* variable; /* The point or entity that it holds. */
  /* The nearest entity that has one of these tags. The step follows it, and calls `strike` until
   * it is defeated. */
  const char* enemies;
  goap_strike strike;

  const char* action; /* Required. */
  /* The tree, machine or registered behavior that performs the step. By default the one that the
   * action names, and without any the step takes its duration. */
  const char* behavior;
  void* user;
  /* Runs for each plan that could use the action, whenever a step of it starts, and on the way to
   * the target. `*check` is available at first. It may only read. Without it, see
   * `goap_agents_set_checks`. */
  void (*check)(void* user, const goap_context* context, goap_check* check);
  /* Changes the facts in place of the action's effects. If it returns 0, that is undone and the
   * step fails. */
  uint32_t (*outcome)(void* user, const goap_context* context);
  /* Performs the step offline, where the world must change as `behavior` would change it. There are
   * no frames then, so it waits by `GOAP_RUNNING_UNTIL`. */
  const char* offline_behavior;
} goap_binding;

/* Sets facts and variables from the world, at its own rate. */
typedef struct goap_sensor {
  uint32_t size;
  uint32_t flags;   /* None so far. */
  goap_time every;  /* By default a quarter of a second. */
  const char* name; /* Its key in saves. By default "sensor". */
  void* user;
  void (*sense)(void* user, const goap_context* context);
} goap_sensor;

/* In the next three, `feeds` lists the facts and variables that get what is known, each after the
 * name of what it gets: "sees: sees_enemy, entity: enemy". */

/* What it sees goes into the type's memory and its squad's, if it has them. */
typedef struct goap_sight {
  uint32_t size;
  int32_t max_count;   /* How many of the nearest it takes in, up to 64. By default 4. */
  float range;         /* By default 10. */
  float field_of_view; /* In degrees from edge to edge. By default 360. */
  goap_time every;     /* By default a quarter of a second. */
  const char* name;    /* Its key in saves. By default "sight". */
  const char* tags;    /* What it looks for. By default every other entity. */
  const char* feeds;   /* sees, count, entity, distance, position. */
} goap_sight;

/* Where entities were last seen, with a confidence that decays from 1. */
typedef struct goap_memory {
  uint32_t size;
  int32_t capacity;    /* Sightings, up to 64. By default 4. */
  goap_time half_life; /* By default 5 seconds. */
  double threshold;    /* The confidence below which it forgets. By default 0.1. */
  double noise;        /* The confidence in what it hears. By default 0.5. */
  goap_time every;     /* How often the feeds follow the decay. By default a quarter of a second. */
  const char* hears;   /* A channel of points. */
  const char* feeds;   /* Of the surest: remembers, entity, position, confidence, age. */
} goap_memory;

/* Lets an agent take part in the squad that its entity is in. */
typedef struct goap_squad_member {
  uint32_t size;
  float spacing;   /* Between places in a formation. By default 1.5. */
  goap_time every; /* How often the feeds are renewed. By default a quarter of a second. */
  /* size, rank, leads, order, order_position, order_target, and the channel orders; pending, done
   * and failed, which count the members' answers; a memory's, for the squad's; and for each figure
   * FIGURE.sum, FIGURE.mean, FIGURE.min and FIGURE.max. */
  const char* feeds;
} goap_squad_member;

/* What all agents of one kind have in common: a domain, and the game's code for it. */
typedef struct goap_agent_type_options {
  uint32_t size;
  uint32_t mode;      /* For every search. */
  goap_domain domain; /* Required. */
  goap_world world;   /* Needed by sights, squads, `tags`, `enemies` and GOAP_RESERVE. */
  int64_t expansions; /* The budget of one search. By default 4,000,000. */
  double margin;      /* By how much a priority must exceed the current goal's to interrupt it. */
  goap_time check_retry;        /* How soon a check runs again. By default 1 s. */
  goap_time back_off_first;     /* The wait after an action's second failure. By default 1 s. */
  goap_time back_off_max;       /* It doubles up to this. By default 60 s. */
  goap_time back_off_half_life; /* How fast failures are forgiven. By default 120 s. */
  float speed;                  /* World units a second. By default 1. */
  uint32_t action_count;
  uint32_t sensor_count;
  uint32_t sight_count;
  const goap_binding* actions;
  const goap_sensor* sensors;
  const goap_sight* sights;
  const goap_memory* memory;
  const goap_squad_member* squad_member;
  const char* name; /* By which crowds and their saves know it. By default "agent". */
  /* The tree, machine or registered behavior that an agent runs, or a list with one for each level
   * of detail. By default it pursues the most urgent goal, and runs `idle` while there is none. */
  const char* root;
  const char* idle;
  const char* sensed; /* The facts that the game owns. Online, no effect changes them. */
  void* user;
  /* Runs at the start of each of the agent's frames. */
  void (*sense)(void* user, const goap_context* context);
  /* How long an action may wait without any of what it `expects` coming, if no timer brings that.
   * By default 10 s. */
  goap_time back_off_expects;
  goap_objects objects; /* Needed by a domain that has kinds. Their world is then the type's. */
  goap_job_board jobs;  /* The board from which its agents take shares of jobs. */
} goap_agent_type_options;

GOAP_NODISCARD GOAP_API goap_status goap_agent_type_create(goap_instance* goap,
                                                           const goap_agent_type_options* options,
                                                           goap_agent_type* type);
/* A line for each action that is probably not set up as it was meant to be. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_type_warnings(goap_instance* goap,
                                                             goap_agent_type type,
                                                             const char** text);

/* ---- Crowds ---------------------------------------------------------------------------------- */

/* One level of detail. */
typedef struct goap_level {
  uint32_t size;
  uint32_t flags;  /* GOAP_OFFLINE. */
  goap_time every; /* Its agents have a turn at most this often. By default in every frame. */
  float distance;  /* How far from the nearest viewer it reaches. The last level has no end. */
  uint32_t reserved;
} goap_level;

/* Every agent lives in a crowd. With more than one thread, all callbacks but `set_position`,
 * `set_facing`, `play`, `change` and `distance` may run on any of them, for different agents at
 * once. The result is the same on any number. */
typedef struct goap_crowd_options {
  uint32_t size;
  uint32_t flags;          /* GOAP_DRAWS, GOAP_OFFLINE_EVENTS. */
  goap_world world;        /* Needed for travel, and for entities as targets. */
  goap_time review_every;  /* How often levels are reviewed. By default a quarter of a second. */
  float hysteresis;        /* A level is left this part of its distance past it. By default 0.1. */
  uint32_t ignored_events; /* The bit `1 << kind` of each kind of event that is not kept. */
  uint32_t threads;        /* How many jobs run at once, the caller's included. By default 1. */
  uint32_t level_count;
  const goap_level* levels; /* Nearest first. By default there is one. */
  void* user;
  /* The game's job system; without it, the crowd starts threads of its own. It calls `job(data, i)`
   * once for each `i` below `count`, on any threads, and returns when all have ended. */
  void (*parallel_for)(void* user, uint32_t count, void (*job)(void* data, uint32_t index),
                       void* data);
  /* Replaces the distance to the nearest viewer. */
  float (*distance)(void* user, goap_entity entity);
} goap_crowd_options;

GOAP_NODISCARD GOAP_API goap_status goap_crowd_create(goap_instance* goap,
                                                      const goap_crowd_options* options,
                                                      goap_crowd* crowd);
/* A crowd needs a type before it can restore agents of it. Creating an agent or a group adds its
 * type too. It is refused if the crowd has another type of that name. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_add_type(goap_instance* goap, goap_crowd crowd,
                                                        goap_agent_type type);
/* Puts the type in the place of the crowd's type of that name, whose agents go on as if they had
 * been saved and restored. `notes` is as in `goap_restore`. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_reload(goap_instance* goap, goap_crowd crowd,
                                                      goap_agent_type type, const char** notes);
/* The most turns of agents, and expansions, in one frame. At first both are 0, which is any number
 * of turns, and searching in proportion to the frame's time. `INT64_MAX` is no limit. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_set_budget(goap_instance* goap, goap_crowd crowd,
                                                          int64_t agents, int64_t expansions);
GOAP_NODISCARD GOAP_API goap_status goap_crowd_set_viewers(goap_instance* goap, goap_crowd crowd,
                                                           const goap_vec3* viewers,
                                                           uint32_t count);
/* In the order in which they take their turns. */
GOAP_API goap_status goap_crowd_agents(goap_instance* goap, goap_crowd crowd, goap_agent* agents,
                                       uint32_t capacity, uint32_t* count);

typedef struct goap_frame_report {
  uint32_t size;
  uint32_t event_count; /* Those that have yet to be drained. */
  goap_time time;       /* The crowd's clock. */
  int64_t turns;
  int64_t expansions; /* Those charged to the budget. */
  int64_t waiting;    /* The agents that are due, but get their turn and their time later. */
} goap_frame_report;

/* Plays one frame, of any length. `frame` may be null; otherwise the host sets its `size`. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_advance(goap_instance* goap, goap_crowd crowd,
                                                       goap_time elapsed, goap_frame_report* frame);

/* What happened while the player was away. */
typedef struct goap_summary {
  uint32_t size;
  uint32_t finished; /* If it is 0, catch up again with no further time. */
  goap_time elapsed;
  goap_time remaining;
  /* The most that any agent lost to its domain's limit on time away. It is not in `elapsed`. */
  goap_time forfeited;
} goap_summary;

/* Passes time offline: a step has its check and its walk, takes its duration, and applies its
 * effects. The `budget` is in expansions, of which an event is one. 0 is no limit. `summary` is
 * as `frame` is above. While a catch-up is unfinished, a change to an agent or a squad first
 * completes it, which may run callbacks. The next call of this function reports that time. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_catch_up(goap_instance* goap, goap_crowd crowd,
                                                        goap_time away, int64_t budget,
                                                        goap_summary* summary);

typedef struct goap_tally {
  int64_t completed;
  int64_t failed;
} goap_tally;

/* The steps of all agents of the type in the latest catch-up, by the action's index. */
GOAP_API goap_status goap_crowd_tallies(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                        goap_tally* tallies, uint32_t capacity, uint32_t* count);
/* How often the timer was skipped for those agents, because its effects could not apply. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_skipped(goap_instance* goap, goap_crowd crowd,
                                                       goap_agent_type type, goap_id timer,
                                                       int64_t* firings);
/* The milestones that any of them reached. */
GOAP_API goap_status goap_crowd_reached(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                        goap_id* goals, uint32_t capacity, uint32_t* count);
/* A line for each timer that was skipped for them, each action that was left out for want of a
 * duration or was in a loop, and each goal whose search ran out of budget. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_problems(goap_instance* goap, goap_crowd crowd,
                                                        goap_agent_type type, const char** text);

/* ---- Events and drawing ---------------------------------------------------------------------- */

enum {
  GOAP_EVENT_GOAL_CHOSEN, /* `value` is its priority. */
  GOAP_EVENT_GOAL_REACHED,
  GOAP_EVENT_GOAL_DROPPED,
  GOAP_EVENT_NO_PLAN,   /* Once, until the goal has had a plan again. */
  GOAP_EVENT_PLAN_MADE, /* `action` and `times` are its first action; `value` is its cost. */
  GOAP_EVENT_STEP_STARTED,
  GOAP_EVENT_STEP_COMPLETED, /* It succeeded `times` times. */
  GOAP_EVENT_STEP_FAILED,
  GOAP_EVENT_STEP_STOPPED, /* It was cut short through no fault of its own. */
  GOAP_EVENT_BACKED_OFF,   /* The action, or a blocked target, is set aside for `value` seconds. */
  GOAP_EVENT_TAPPED,       /* The game applied the action at once, `times` times. */
  GOAP_EVENT_IDLE,         /* There is no goal to take up. */
  GOAP_EVENT_LOOP,         /* One for each action of a loop that takes no time. */
  GOAP_EVENT_MESSAGE,      /* The agent was given `payload` on `channel`. */
  GOAP_EVENT_COMMAND,      /* A behavior asks the game to do what `channel` and `payload` say. */
  GOAP_EVENT_NO_BODY,      /* Something needed to know where the agent is, and it has no body. */
  /* A reported step is within range of its target, which is `payload`. The host now does
   * `action`, whose duration is `value` seconds. These come last among a frame's events. */
  GOAP_EVENT_PERFORM = 30
};

/* Something that an agent did. */
typedef struct goap_event {
  uint32_t kind;
  uint32_t reason;
  goap_id goal;
  goap_id action;
  goap_id channel;
  uint32_t reserved;
  goap_agent agent; /* It may have been destroyed since. */
  goap_entity entity;
  goap_time time;
  int64_t times;
  double value;
  goap_value payload; /* Text and lists last until the next drain. */
} goap_event;

/* Takes all events since the last drain: frame by frame, and in each by time and then by agent. */
GOAP_API goap_status goap_crowd_drain(goap_instance* goap, goap_crowd crowd, goap_event* events,
                                      uint32_t capacity, uint32_t* count);
/* A line for a log, such as "attack failed: its target is gone". */
GOAP_NODISCARD GOAP_API goap_status goap_domain_event_text(goap_instance* goap, goap_domain domain,
                                                           const goap_event* event,
                                                           const char** text);

enum { GOAP_SHAPE_LINE, GOAP_SHAPE_CIRCLE, GOAP_SHAPE_POINT };

typedef struct goap_shape {
  uint32_t kind;
  uint32_t color; /* As 0xRRGGBB. */
  uint32_t axes;  /* The plane of a circle. With `GOAP_XYZ` it is a sphere. */
  float radius;
  goap_vec3 at;
  goap_vec3 to;      /* The end of a line. */
  const char* label; /* Of a point. One that the library gives lasts until the next frame. */
} goap_shape;

/* The ranges, paths and targets that behaviors drew in the last frame, with GOAP_DRAWS. */
GOAP_API goap_status goap_crowd_shapes(goap_instance* goap, goap_crowd crowd, goap_shape* shapes,
                                       uint32_t capacity, uint32_t* count);

/* ---- Agents ---------------------------------------------------------------------------------- */

/* Agents of one type that have one value of each shared fact and variable. */
GOAP_NODISCARD GOAP_API goap_status goap_group_create(goap_instance* goap, goap_crowd crowd,
                                                      goap_agent_type type, goap_group* group);

typedef struct goap_agent_options {
  uint32_t size;
  uint32_t flags;       /* None so far. */
  goap_agent_type type; /* Either this, */
  goap_group group;     /* or the group that it joins. */
  goap_entity entity;
  uint64_t seed; /* For its random stream. By default its entity, or else its place in the crowd. */
} goap_agent_options;

/* Its clock starts at the crowd's. What the host then changes takes effect in its next turn, before
 * any time passes. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_create(goap_instance* goap, goap_crowd crowd,
                                                      const goap_agent_options* options,
                                                      goap_agent* agent);

/* These three take a variable or a fact of its own. `get` also gives a mood's level, and how many
 * steps of an action have succeeded. It gives a derived value in its own type, as a big number if
 * it is too large for that, or as none. `add` takes only facts, and a gain stops at the fact's cap.
 */
GOAP_NODISCARD GOAP_API goap_status goap_agent_get(goap_instance* goap, goap_agent agent,
                                                   goap_id id, goap_value* value);
GOAP_NODISCARD GOAP_API goap_status goap_agent_set(goap_instance* goap, goap_agent agent,
                                                   goap_id id, const goap_value* value);
GOAP_NODISCARD GOAP_API goap_status goap_agent_add(goap_instance* goap, goap_agent agent,
                                                   goap_id fact, const goap_value* amount);
/* A null payload is true. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_send(goap_instance* goap, goap_agent agent,
                                                    goap_id channel, const goap_value* payload);
/* The value of a condition or a score, such as "falling(health, 20, 50)", over the agent's facts
 * and variables. A choice is given as text, and a division by zero as none. The expression is read
 * anew in every call. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_evaluate(goap_instance* goap, goap_agent agent,
                                                        const char* expression, goap_value* value);
/* What is left of its plan, the running step included. */
GOAP_API goap_status goap_agent_plan(goap_instance* goap, goap_agent agent, goap_step* steps,
                                     uint32_t capacity, uint32_t* count);
/* Says in lines of text where each goal and order stands, and why there is no plan for those that
 * have none. It searches, so it is not for every frame. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_explain(goap_instance* goap, goap_agent agent,
                                                       const char** text);

/* Applies an action at once, beside whatever the agent is doing. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_tap(goap_instance* goap, goap_agent agent,
                                                   goap_id action);
/* Whether it would, as for a button: 1 or 0. No callback is asked, so one may still refuse. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_can_tap(goap_instance* goap, goap_agent agent,
                                                       goap_id action, uint32_t* can);

/* For a number of taps: as many as can be afforded. */
#define GOAP_ALL_AFFORDABLE (INT64_C(9223372036854775807))

/* Taps until one fails, at most `times` times, and gives how many did not, which may be 0. The
 * result is that of single taps, but a run of equal ones is quick, with few events. Of others, one
 * call makes no more than a million. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_tap_many(goap_instance* goap, goap_agent agent,
                                                        goap_id action, int64_t times,
                                                        int64_t* tapped);

/* What taps take from one fact, in all. */
typedef struct goap_price {
  goap_big total;
  goap_id fact;
  uint32_t reserved;
} goap_price;

/* What `goap_agent_tap_many` would do, with a price for each fact that an effect lowers. It asks no
 * callback and draws no outcome. `*affordable` is set even if the buffer is short. */
GOAP_API goap_status goap_agent_quote_taps(goap_instance* goap, goap_agent agent, goap_id action,
                                           int64_t times, int64_t* affordable, goap_price* prices,
                                           uint32_t capacity, uint32_t* count);
/* How long until all of the conditions hold, if only rates and timers change the facts meanwhile,
 * or `GOAP_NEVER`. They are read anew in every call. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_time_until(goap_instance* goap, goap_agent agent,
                                                          const char* conditions, goap_time* time);
/* The same, until the action can be tapped. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_time_until_ready(goap_instance* goap,
                                                                goap_agent agent, goap_id action,
                                                                goap_time* time);
/* 1 if the goal has GOAP_ONCE and has been met, or else 0. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_reached(goap_instance* goap, goap_agent agent,
                                                       goap_id goal, uint32_t* reached);

/* Adds a goal that stands until it is met or canceled. `order` may be null. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_order(goap_instance* goap, goap_agent agent,
                                                     const goap_goal_options* goal, goap_id* order);
GOAP_NODISCARD GOAP_API goap_status goap_agent_cancel_order(goap_instance* goap, goap_agent agent,
                                                            goap_id order);
/* The orders that stand, oldest first. Their ids outlast a save. */
GOAP_API goap_status goap_agent_orders(goap_instance* goap, goap_agent agent, goap_id* orders,
                                       uint32_t capacity, uint32_t* count);

/* A member's part in a job, and why it has been given it. */
typedef struct goap_share {
  goap_id job;
  uint32_t exchanged; /* 1 if it has changed places with another, as the team then walks less. */
  goap_entity target;
  double cost;       /* Of its plan, as it was given. */
  goap_entity rival; /* The free member that came next, or 0. */
  double rival_cost; /* That one's plan would have cost at least this much. */
} goap_share;

/* All is 0 if the agent has none. A share is among its orders, and canceling that returns it. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_share(goap_instance* goap, goap_agent agent,
                                                     goap_share* share);

/* Says that the world has changed: goals without a plan are tried again. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_wake(goap_instance* goap, goap_agent agent);
/* Puts its next turn ahead of all others, whatever its level. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_hurry(goap_instance* goap, goap_agent agent);
/* A paused agent's clock stands still. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_pause(goap_instance* goap, goap_agent agent);
GOAP_NODISCARD GOAP_API goap_status goap_agent_resume(goap_instance* goap, goap_agent agent);
/* Stops what is running and drops the goal. Its next turn decides afresh. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_stop(goap_instance* goap, goap_agent agent);
/* Prestige: stops it, and gives every variable and every fact but those in `keep` its start. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_reset(goap_instance* goap, goap_agent agent,
                                                     const goap_id* keep, uint32_t count);

/* These six are only for a callback of that agent. */

/* For a check: 1 if the mover has lately failed to reach the target, so that the check should
 * choose another, or else 0. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_avoids(goap_instance* goap, goap_agent agent,
                                                      const goap_value* target, uint32_t* avoids);

/* From its own stream, which is saved with it. Both ends are included. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_random(goap_instance* goap, goap_agent agent,
                                                      int64_t low, int64_t high, int64_t* number);
/* Travels for the time since the last update. `status` is as a mover's. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_move_toward(goap_instance* goap, goap_agent agent,
                                                           const goap_value* target, float range,
                                                           uint32_t* status);
/* Tells the mover that the journey is given up. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_halt(goap_instance* goap, goap_agent agent);
/* As `goap_agent_send`, but the message goes only to the game, as an event. */
GOAP_NODISCARD GOAP_API goap_status goap_agent_command(goap_instance* goap, goap_agent agent,
                                                       goap_id channel, const goap_value* payload);
GOAP_NODISCARD GOAP_API goap_status goap_agent_draw(goap_instance* goap, goap_agent agent,
                                                    const goap_shape* shape);

/* ---- Many agents in one call ----------------------------------------------------------------- */

/* These skip an entry that fails, do the rest, and report the first failure. What is read for such
 * an entry is zero. Each array has `count` entries. A write that changes nothing costs a waiting
 * agent no turn. */

/* `values` is an array of the member of `goap_value.as` that `type` names, such as `uint8_t` for
 * `GOAP_FLAG`. Setting a channel sends on it. Getting takes what `goap_agent_get` does, and for
 * `GOAP_TEXT` gives a choice by its option's name. A number can be had as any later one of whole,
 * real and big. A derived value is computed in big numbers throughout for `GOAP_BIG`, and is
 * `GOAP_REFUSED` while it has no value of the type. */
GOAP_NODISCARD GOAP_API goap_status goap_agents_set(goap_instance* goap, const goap_agent* agents,
                                                    uint32_t count, goap_id id, uint32_t type,
                                                    const void* values);
GOAP_NODISCARD GOAP_API goap_status goap_agents_get(goap_instance* goap, const goap_agent* agents,
                                                    uint32_t count, goap_id id, uint32_t type,
                                                    void* values);
/* The results of an action's check, where it has no callback. Each holds until it is set again. */
GOAP_NODISCARD GOAP_API goap_status goap_agents_set_checks(goap_instance* goap,
                                                           const goap_agent* agents, uint32_t count,
                                                           goap_id action,
                                                           const goap_check* checks);

/* The end of a step that a `GOAP_EVENT_PERFORM` began. It is refused if the step has stopped. */
typedef struct goap_report {
  goap_agent agent;
  goap_id action;
  uint32_t succeeded;
} goap_report;

GOAP_NODISCARD GOAP_API goap_status goap_agents_report(goap_instance* goap,
                                                       const goap_report* reports, uint32_t count);

/* What an agent is doing. */
typedef struct goap_agent_info {
  uint32_t size;
  uint32_t reserved;
  goap_id goal;   /* A goal, an order or 0. */
  goap_id action; /* That of the running step, or 0, as during a wait. */
  uint32_t level;
  uint32_t paused;
  goap_entity entity;
  goap_agent_type type; /* It may have been destroyed since. */
  goap_group group;
  goap_time time;         /* Its clock. */
  goap_time step_elapsed; /* Of the running step or wait. */
  goap_time step_duration;
} goap_agent_info;

/* The host sets the `size` of the first entry, and the library the rest. */
GOAP_NODISCARD GOAP_API goap_status goap_agents_describe(goap_instance* goap,
                                                         const goap_agent* agents, uint32_t count,
                                                         goap_agent_info* infos);

/* ---- Squads ---------------------------------------------------------------------------------- */

/* Entities join one by their property `GOAP_SQUAD`, in the crowd's world. */

enum {
  GOAP_SQUAD_ORDER_NONE, /* Takes back the order that a member has. */
  GOAP_SQUAD_ORDER_ATTACK,
  GOAP_SQUAD_ORDER_FLANK,
  GOAP_SQUAD_ORDER_SUPPORT,
  GOAP_SQUAD_ORDER_HOLD,
  GOAP_SQUAD_ORDER_RETREAT,
  GOAP_SQUAD_ORDER_FORM_UP
};

/* What has become of a member's last order. */
enum {
  GOAP_SQUAD_ANSWER_NONE, /* It has had none, or that has been taken back. */
  GOAP_SQUAD_ANSWER_PENDING,
  GOAP_SQUAD_ANSWER_DONE,
  GOAP_SQUAD_ANSWER_FAILED
};

/* Between the kinds of order and their names in data, such as "form_up". The world's own `orders`
 * are numbered on from `GOAP_SQUAD_ORDER_FORM_UP`. */
GOAP_NODISCARD GOAP_API goap_status goap_world_find_order(goap_instance* goap, goap_world world,
                                                          const char* name, uint32_t* kind);
GOAP_NODISCARD GOAP_API goap_status goap_world_order_name(goap_instance* goap, goap_world world,
                                                          uint32_t kind, const char** name);

typedef struct goap_squad_order_options {
  uint32_t size;
  uint32_t kind;
  goap_vec3 position;
  goap_vec3 heading; /* The way that a formation faces. By default along the x axis. */
  /* The ranks that it is for, both included. The leader's is 0. By default from 1 to the last. */
  int32_t first;
  int32_t last;
  goap_entity target; /* The order is taken back when this is gone from the world, */
  /* and when the pending order of the member of this rank is answered or replaced. By default it
   * depends on nobody's. */
  int32_t during;
  uint32_t reserved;
} goap_squad_order_options;

/* Where something was last known to be. */
typedef struct goap_sighting {
  goap_entity entity;
  goap_vec3 position;
  float confidence; /* Above 0 and at most 1, as it is now. */
} goap_sighting;

/* A number over the members that have reported it. */
typedef struct goap_figure {
  uint64_t count;
  double sum;
  double mean;
  double min;
  double max;
} goap_figure;

GOAP_NODISCARD GOAP_API goap_status goap_squad_order(goap_instance* goap, goap_crowd crowd,
                                                     uint64_t squad,
                                                     const goap_squad_order_options* order);
/* Answers for a member, with `GOAP_SQUAD_ANSWER_DONE` or `GOAP_SQUAD_ANSWER_FAILED`. It is refused
 * unless the member has an order that is not done. */
GOAP_NODISCARD GOAP_API goap_status goap_squad_answer(goap_instance* goap, goap_crowd crowd,
                                                      uint64_t squad, goap_entity member,
                                                      uint32_t answer);
/* These two write and read the squad's shared memory. */
GOAP_NODISCARD GOAP_API goap_status goap_squad_report(goap_instance* goap, goap_crowd crowd,
                                                      uint64_t squad,
                                                      const goap_sighting* sighting);
GOAP_NODISCARD GOAP_API goap_status goap_squad_recall(goap_instance* goap, goap_crowd crowd,
                                                      uint64_t squad, goap_entity entity,
                                                      goap_sighting* sighting);
GOAP_NODISCARD GOAP_API goap_status goap_squad_figure(goap_instance* goap, goap_crowd crowd,
                                                      uint64_t squad, const char* name,
                                                      goap_figure* figure);

/* ---- Saves ----------------------------------------------------------------------------------- */

/* All of the state of an agent, a crowd, a world, objects or a job board, as JSON. A world has its
 * reservations, its squads and the entities that it keeps. Shares are saved with their agents. */
GOAP_NODISCARD GOAP_API goap_status goap_save(goap_instance* goap, goap_handle handle,
                                              const char** json);
/* Continues from a save, without starting or stopping any behavior. `notes`, which may be null,
 * gets a line for each thing in the save that the content no longer has a place for.
 *
 * A crowd then has just the saved agents and groups. One that it had already keeps its handle, and
 * so does one that was created in the same order as the saved one, with its type and entity. */
GOAP_NODISCARD GOAP_API goap_status goap_restore(goap_instance* goap, goap_handle handle,
                                                 const char* json, const char** notes);

/* As `goap_save`, into a file that is replaced in one step. A crash, a power cut or a full disk
 * leaves the old save or the new one, whole. */
GOAP_NODISCARD GOAP_API goap_status goap_save_file(goap_instance* goap, goap_handle handle,
                                                   const char* path);
/* As `goap_restore`, from a file. If there are notes, it keeps a copy as `goap_keep_file` does, and
 * a last line says where. So the host can save over the file after `GOAP_OK`, and after
 * `GOAP_NOT_FOUND`, which means that there is none. If the copy cannot be made, the status is
 * `GOAP_FILE_ERROR` although the save has been restored. */
GOAP_NODISCARD GOAP_API goap_status goap_restore_file(goap_instance* goap, goap_handle handle,
                                                      const char* path, const char** notes);

/* The same writing and reading for a file of the host's own, such as one with several saves. */
GOAP_NODISCARD GOAP_API goap_status goap_write_file(goap_instance* goap, const char* path,
                                                    const char* text);
GOAP_NODISCARD GOAP_API goap_status goap_read_file(goap_instance* goap, const char* path,
                                                   const char** text);
/* Copies the file to "PATH.1.kept", or to the next number that is free, and gives that name. It
 * never replaces a file, and makes no second copy of the same bytes. */
GOAP_NODISCARD GOAP_API goap_status goap_keep_file(goap_instance* goap, const char* path,
                                                   const char** copy);

/* A text of the host's that is saved and restored with the crowd, such as the real time of the
 * save. It is empty at first. */
GOAP_NODISCARD GOAP_API goap_status goap_crowd_set_memo(goap_instance* goap, goap_crowd crowd,
                                                        const char* text);
GOAP_NODISCARD GOAP_API goap_status goap_crowd_memo(goap_instance* goap, goap_crowd crowd,
                                                    const char** text);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming, google-readability-casting) */

#endif /* GOAP_GOAP_H_ */
