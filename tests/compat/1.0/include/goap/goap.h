/* The declarations of release 1.0, as programs built with it have them. Never edit this. */
#ifndef GOAP_GOAP_H_
#define GOAP_GOAP_H_
#include <stdint.h>
#if defined(_WIN32) && defined(GOAP_C_BUILD)
#define GOAP_API __declspec(dllexport)
#elif defined(_WIN32)
#define GOAP_API __declspec(dllimport)
#elif defined(__GNUC__)
#define GOAP_API __attribute__((visibility("default")))
#else
#define GOAP_API
#endif
#ifdef __cplusplus
extern "C" {
#endif
#define GOAP_VERSION 10000
#define GOAP_ZERO (-0x40000000)
typedef uint32_t goap_status;
enum {
  GOAP_OK = 0,
  GOAP_BAD_HANDLE = 1,
  GOAP_BAD_ARGUMENT = 2,
  GOAP_BAD_CONTENT = 3,
  GOAP_NOT_FOUND = 4,
  GOAP_SHORT_BUFFER = 5,
  GOAP_REFUSED = 6,
  GOAP_BUSY = 7,
  GOAP_LOOP = 8,
  GOAP_BROKEN = 9
};
typedef struct goap_instance {
  uint64_t opaque[3];
} goap_instance;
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
GOAP_API uint32_t goap_version(void);
GOAP_API goap_status goap_open(goap_instance* goap);
GOAP_API goap_status goap_close(goap_instance* goap);
GOAP_API const char* goap_message(goap_instance* goap);
GOAP_API goap_status goap_destroy(goap_instance* goap, goap_handle handle);
typedef int64_t goap_time;
#define GOAP_SECOND INT64_C(1000000)
#define GOAP_NEVER ((INT64_C(1) << 61) + 1)
typedef uint64_t goap_entity;
typedef struct goap_vec3 {
  float x;
  float y;
  float z;
} goap_vec3;
enum {
  GOAP_NONE = 0,
  GOAP_FLAG = 1,
  GOAP_CHOICE = 2,
  GOAP_WHOLE = 3,
  GOAP_REAL = 4,
  GOAP_TEXT = 5,
  GOAP_POINT = 6,
  GOAP_ENTITY = 7,
  GOAP_LIST = 16
};
typedef struct goap_value {
  uint32_t type;
  uint32_t count;
  union {
    uint64_t bits[2];
    uint8_t flag;
    uint32_t choice;
    int64_t whole;
    double real;
    const char* text;
    goap_vec3 point;
    goap_entity entity;
    const void* list;
  } as;
} goap_value;
typedef uint32_t goap_id;
enum { GOAP_FACT = 1, GOAP_VARIABLE, GOAP_ACTION, GOAP_GOAL, GOAP_TIMER, GOAP_MOOD };
#define GOAP_ID(kind, index) (((uint32_t)(kind) << 24) | (uint32_t)(index))
#define GOAP_ID_KIND(id) ((uint32_t)(id) >> 24)
#define GOAP_ID_INDEX(id) ((uint32_t)(id) & 0xFFFFFFU)
#define GOAP_ID_IS_ORDER(id) ((uint32_t)(id) >> 31)
enum {
  GOAP_SHARED = 1 << 0,
  GOAP_CLAMP = 1 << 1,
  GOAP_CHANNEL = 1 << 2,
  GOAP_COMMITTED = 1 << 3,
  GOAP_ONLINE_ONLY = 1 << 4,
  GOAP_REQUIRED = 1 << 5,
  GOAP_TARGET = 1 << 6,
  GOAP_FINAL = 1 << 7,
  GOAP_CONDITION = 1 << 8,
  GOAP_STOCK = 1 << 9,
  GOAP_REPORTED = 1 << 10,
  GOAP_RESERVE = 1 << 11,
  GOAP_DRAWS = 1 << 12,
  GOAP_OFFLINE = 1 << 13,
  GOAP_OFFLINE_EVENTS = 1 << 14
};
typedef struct goap_named {
  goap_value value;
  const char* name;
} goap_named;
typedef struct goap_parameter {
  uint32_t size;
  uint32_t flags;
  goap_value default_value;
  const char* name;
} goap_parameter;
GOAP_API goap_status goap_builder_create(goap_instance* goap, goap_builder* builder);
typedef struct goap_fact_options {
  uint32_t size;
  uint32_t flags;
  goap_value start;
  goap_value min;
  goap_value max;
  const char* name;
  const char* one_of;
} goap_fact_options;
typedef struct goap_variable_options {
  uint32_t size;
  uint32_t flags;
  goap_value start;
  const char* name;
} goap_variable_options;
typedef struct goap_action_options {
  uint32_t size;
  uint32_t flags;
  const char* name;
  const char* cost;
  const char* duration;
  const char* needs;
  const char* effects;
  const char* expects;
  const char* behavior;
} goap_action_options;
typedef struct goap_goal_options {
  uint32_t size;
  uint32_t flags;
  const char* name;
  const char* when;
  const char* keep_while;
  const char* wants;
  const char* priority;
} goap_goal_options;
typedef struct goap_timer_options {
  uint32_t size;
  uint32_t flags;
  goap_time every;
  const char* name;
  const char* when;
  const char* effects;
} goap_timer_options;
typedef struct goap_mood_options {
  uint32_t size;
  uint32_t flags;
  goap_time half_life;
  double threshold;
  double speed;
  const char* name;
  const char* raised_by;
} goap_mood_options;
GOAP_API goap_status goap_builder_add_fact(goap_instance* goap, goap_builder builder,
                                           const goap_fact_options* options);
GOAP_API goap_status goap_builder_add_variable(goap_instance* goap, goap_builder builder,
                                               const goap_variable_options* options);
GOAP_API goap_status goap_builder_add_action(goap_instance* goap, goap_builder builder,
                                             const goap_action_options* options);
GOAP_API goap_status goap_builder_add_goal(goap_instance* goap, goap_builder builder,
                                           const goap_goal_options* options);
GOAP_API goap_status goap_builder_add_timer(goap_instance* goap, goap_builder builder,
                                            const goap_timer_options* options);
GOAP_API goap_status goap_builder_add_mood(goap_instance* goap, goap_builder builder,
                                           const goap_mood_options* options);
GOAP_API goap_status goap_builder_add_rename(goap_instance* goap, goap_builder builder,
                                             const char* former, const char* present);
GOAP_API goap_status goap_builder_add_node(goap_instance* goap, goap_builder builder,
                                           uint32_t parent, const char* kind,
                                           const goap_named* arguments, uint32_t count,
                                           uint32_t* node);
typedef struct goap_tree_options {
  uint32_t size;
  uint32_t flags;
  uint32_t root;
  uint32_t parameter_count;
  const goap_parameter* parameters;
  const char* name;
} goap_tree_options;
typedef struct goap_machine_state {
  uint32_t size;
  uint32_t flags;
  uint32_t enter;
  uint32_t update;
  uint32_t exit;
  uint32_t reserved;
  const char* name;
} goap_machine_state;
enum { GOAP_AFTER_NOTHING, GOAP_AFTER_SUCCESS, GOAP_AFTER_FAILURE, GOAP_AFTER_EITHER };
typedef struct goap_transition {
  uint32_t size;
  uint32_t after;
  const char* from;
  const char* to;
  const char* when;
  const char* on;
} goap_transition;
typedef struct goap_machine_options {
  uint32_t size;
  uint32_t state_count;
  uint32_t transition_count;
  uint32_t parameter_count;
  const goap_machine_state* states;
  const goap_transition* transitions;
  const goap_parameter* parameters;
  const char* name;
  const char* start;
  const char* variable;
} goap_machine_options;
GOAP_API goap_status goap_builder_add_tree(goap_instance* goap, goap_builder builder,
                                           const goap_tree_options* options);
GOAP_API goap_status goap_builder_add_machine(goap_instance* goap, goap_builder builder,
                                              const goap_machine_options* options);
typedef struct goap_domain_options {
  uint32_t size;
  uint32_t flags;
  goap_builder builder;
  goap_registry registry;
  int64_t table_bytes;
  int64_t effort;
  const char* path;
  const char* text;
  const char* name;
} goap_domain_options;
GOAP_API goap_status goap_domain_create(goap_instance* goap, const goap_domain_options* options,
                                        goap_domain* domain);
GOAP_API goap_status goap_domain_find(goap_instance* goap, goap_domain domain, uint32_t kind,
                                      const char* name, goap_id* id);
GOAP_API goap_status goap_domain_count(goap_instance* goap, goap_domain domain, uint32_t kind,
                                       uint32_t* count);
typedef struct goap_info {
  uint32_t size;
  uint32_t flags;
  goap_value start;
  goap_value min;
  goap_value max;
  goap_value one_of;
  const char* name;
  const char* note;
} goap_info;
GOAP_API goap_status goap_domain_describe(goap_instance* goap, goap_domain domain, goap_id id,
                                          goap_info* info);
GOAP_API goap_status goap_domain_warnings(goap_instance* goap, goap_domain domain,
                                          const char** text);
enum { GOAP_MODE_BEST, GOAP_MODE_OPTIMAL, GOAP_MODE_FAST };
typedef struct goap_setting {
  goap_value value;
  goap_id id;
  uint32_t reserved;
} goap_setting;
typedef struct goap_request {
  uint32_t size;
  uint32_t mode;
  goap_id goal;
  uint32_t setting_count;
  goap_agent agent;
  int64_t expansions;
  const goap_setting* settings;
  const char* wants;
} goap_request;
enum { GOAP_PLAN_FOUND, GOAP_PLAN_UNREACHABLE, GOAP_PLAN_LIMIT_REACHED, GOAP_PLAN_SEARCHING };
typedef struct goap_plan {
  uint32_t size;
  uint32_t status;
  uint32_t optimal;
  uint32_t step_count;
  double cost;
  int64_t expanded;
} goap_plan;
typedef struct goap_step {
  int64_t times;
  goap_id action;
  uint32_t reserved;
} goap_step;
GOAP_API goap_status goap_planner_create(goap_instance* goap, goap_domain domain,
                                         goap_planner* planner);
GOAP_API goap_status goap_planner_find(goap_instance* goap, goap_planner planner,
                                       const goap_request* request, int64_t slice, goap_plan* plan);
GOAP_API goap_status goap_planner_steps(goap_instance* goap, goap_planner planner, goap_step* steps,
                                        uint32_t capacity, uint32_t* count);
GOAP_API goap_status goap_domain_explain(goap_instance* goap, goap_domain domain,
                                         const goap_request* request, goap_id action,
                                         const char** text);
enum { GOAP_XYZ, GOAP_XZ, GOAP_XY };
typedef struct goap_move {
  uint32_t size;
  uint32_t axes;
  goap_entity entity;
  goap_time elapsed;
  goap_vec3 destination;
  float range;
  float speed;
  uint32_t running;
} goap_move;
enum { GOAP_MOVING, GOAP_ARRIVED, GOAP_BLOCKED };
typedef struct goap_area {
  uint64_t tags;
  goap_entity except;
  goap_vec3 center;
  float radius;
} goap_area;
typedef struct goap_neighbor {
  goap_entity entity;
  goap_vec3 position;
  float distance;
} goap_neighbor;
typedef struct goap_world_options {
  uint32_t size;
  uint32_t axes;
  const char* tags;
  const char* figures;
  const struct goap_memory* squad_memory;
  void* user;
  uint32_t (*position)(void* user, goap_entity entity, goap_vec3* position);
  void (*set_position)(void* user, goap_entity entity, const goap_vec3* position);
  uint32_t (*facing)(void* user, goap_entity entity, goap_vec3* direction);
  void (*set_facing)(void* user, goap_entity entity, const goap_vec3* direction);
  uint32_t (*spawn_point)(void* user, goap_entity entity, goap_vec3* position);
  void (*play)(void* user, goap_entity entity, const char* activity);
  uint32_t (*query)(void* user, const goap_area* area, const goap_neighbor** found);
  uint32_t (*move)(void* user, const goap_move* move, goap_vec3* position);
  void (*halt)(void* user, goap_entity entity);
  uint32_t (*reachable)(void* user, goap_entity entity, goap_vec3* point);
  uint32_t (*sees)(void* user, const goap_vec3* from, const goap_vec3* to);
  double (*path_length)(void* user, const goap_vec3* from, const goap_vec3* to, float range);
} goap_world_options;
GOAP_API goap_status goap_world_create(goap_instance* goap, const goap_world_options* options,
                                       goap_world* world);
typedef struct goap_body {
  goap_entity entity;
  uint64_t tags;
  goap_vec3 position;
  goap_vec3 facing;
} goap_body;
enum { GOAP_POSITION, GOAP_FACING, GOAP_TAGS, GOAP_ACTIVITY, GOAP_HOLDER, GOAP_SQUAD, GOAP_RANK };
GOAP_API goap_status goap_world_add(goap_instance* goap, goap_world world, const goap_body* bodies,
                                    uint32_t count);
GOAP_API goap_status goap_world_remove(goap_instance* goap, goap_world world,
                                       const goap_entity* entities, uint32_t count);
GOAP_API goap_status goap_world_set(goap_instance* goap, goap_world world,
                                    const goap_entity* entities, uint32_t count, uint32_t property,
                                    const void* values);
GOAP_API goap_status goap_world_get(goap_instance* goap, goap_world world,
                                    const goap_entity* entities, uint32_t count, uint32_t property,
                                    void* values);
GOAP_API goap_status goap_world_nearest(goap_instance* goap, goap_world world,
                                        const goap_area* area, goap_neighbor* neighbors,
                                        uint32_t capacity, uint32_t* count);
enum {
  GOAP_REASON_NONE,
  GOAP_REASON_SUCCEEDED,
  GOAP_REASON_FAILED,
  GOAP_REASON_INTERRUPTED,
  GOAP_REASON_CANCELED,
  GOAP_REASON_OFFLINE,
  GOAP_REASON_KEEP_WHILE,
  GOAP_REASON_MOST_URGENT,
  GOAP_REASON_NEW_GOAL,
  GOAP_REASON_PLAN_BROKEN,
  GOAP_REASON_STEP_FAILED,
  GOAP_REASON_UNREACHABLE,
  GOAP_REASON_LIMIT_REACHED,
  GOAP_REASON_CHECK_FAILED,
  GOAP_REASON_NEEDS_UNMET,
  GOAP_REASON_BAD_DURATION,
  GOAP_REASON_TARGET_LOST,
  GOAP_REASON_BLOCKED,
  GOAP_REASON_EFFECTS_FAILED,
  GOAP_REASON_REFUSED
};
typedef struct goap_context {
  uint32_t size;
  uint32_t reason;
  goap_id arriving;
  uint32_t offline;
  goap_agent agent;
  goap_entity entity;
  goap_time time;
  goap_time elapsed;
  goap_time step_duration;
  goap_value target;
  const goap_value* arguments;
  goap_value* state;
} goap_context;
enum { GOAP_FAILURE, GOAP_SUCCESS, GOAP_RUNNING, GOAP_RUNNING_UNTIL, GOAP_WATCHING };
typedef struct goap_behavior_options {
  uint32_t size;
  uint32_t flags;
  uint32_t parameter_count;
  uint32_t state_count;
  const goap_parameter* parameters;
  const goap_named* state;
  const char* name;
  void* user;
  void (*start)(void* user, const goap_context* context);
  uint32_t (*update)(void* user, const goap_context* context, goap_time* wake);
  void (*stop)(void* user, const goap_context* context);
} goap_behavior_options;
typedef uint32_t (*goap_strike)(void* user, const goap_context* context, goap_entity target,
                                double damage);
typedef struct goap_registry_options {
  uint32_t size;
  uint32_t flags;
  goap_world world;
  void* user;
  goap_strike strike;
} goap_registry_options;
GOAP_API goap_status goap_registry_create(goap_instance* goap, const goap_registry_options* options,
                                          goap_registry* registry);
GOAP_API goap_status goap_registry_add(goap_instance* goap, goap_registry registry,
                                       const goap_behavior_options* options);
typedef struct goap_check {
  goap_value target;
  double extra_cost;
  uint32_t available;
  uint32_t reserved;
} goap_check;
typedef struct goap_binding {
  uint32_t size;
  uint32_t flags;
  float range;
  float radius;
  double path_cost;
  goap_time swing;
  goap_value safe_zone;
  const char* tags;
  const char* variable;
  const char* enemies;
  goap_strike strike;
  const char* action;
  const char* behavior;
  void* user;
  void (*check)(void* user, const goap_context* context, goap_check* check);
  uint32_t (*outcome)(void* user, const goap_context* context);
} goap_binding;
typedef struct goap_sensor {
  uint32_t size;
  uint32_t flags;
  goap_time every;
  const char* name;
  void* user;
  void (*sense)(void* user, const goap_context* context);
} goap_sensor;
typedef struct goap_sight {
  uint32_t size;
  int32_t max_count;
  float range;
  float field_of_view;
  goap_time every;
  const char* name;
  const char* tags;
  const char* feeds;
} goap_sight;
typedef struct goap_memory {
  uint32_t size;
  int32_t capacity;
  goap_time half_life;
  double threshold;
  double noise;
  goap_time every;
  const char* hears;
  const char* feeds;
} goap_memory;
typedef struct goap_squad_member {
  uint32_t size;
  float spacing;
  goap_time every;
  const char* feeds;
} goap_squad_member;
typedef struct goap_agent_type_options {
  uint32_t size;
  uint32_t mode;
  goap_domain domain;
  goap_world world;
  int64_t expansions;
  double margin;
  goap_time check_retry;
  goap_time back_off_first;
  goap_time back_off_max;
  goap_time back_off_half_life;
  float speed;
  uint32_t action_count;
  uint32_t sensor_count;
  uint32_t sight_count;
  const goap_binding* actions;
  const goap_sensor* sensors;
  const goap_sight* sights;
  const goap_memory* memory;
  const goap_squad_member* squad_member;
  const char* name;
  const char* root;
  const char* idle;
  const char* sensed;
  void* user;
  void (*sense)(void* user, const goap_context* context);
} goap_agent_type_options;
GOAP_API goap_status goap_agent_type_create(goap_instance* goap,
                                            const goap_agent_type_options* options,
                                            goap_agent_type* type);
typedef struct goap_level {
  uint32_t size;
  uint32_t flags;
  goap_time every;
  float distance;
  uint32_t reserved;
} goap_level;
typedef struct goap_crowd_options {
  uint32_t size;
  uint32_t flags;
  goap_world world;
  goap_time review_every;
  float hysteresis;
  uint32_t ignored_events;
  uint32_t threads;
  uint32_t level_count;
  const goap_level* levels;
  void* user;
  void (*parallel_for)(void* user, uint32_t count, void (*job)(void* data, uint32_t index),
                       void* data);
  float (*distance)(void* user, goap_entity entity);
} goap_crowd_options;
GOAP_API goap_status goap_crowd_create(goap_instance* goap, const goap_crowd_options* options,
                                       goap_crowd* crowd);
GOAP_API goap_status goap_crowd_add_type(goap_instance* goap, goap_crowd crowd,
                                         goap_agent_type type);
GOAP_API goap_status goap_crowd_reload(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                       const char** notes);
GOAP_API goap_status goap_crowd_set_budget(goap_instance* goap, goap_crowd crowd, int64_t agents,
                                           int64_t expansions);
GOAP_API goap_status goap_crowd_set_viewers(goap_instance* goap, goap_crowd crowd,
                                            const goap_vec3* viewers, uint32_t count);
GOAP_API goap_status goap_crowd_agents(goap_instance* goap, goap_crowd crowd, goap_agent* agents,
                                       uint32_t capacity, uint32_t* count);
typedef struct goap_frame_report {
  uint32_t size;
  uint32_t event_count;
  goap_time time;
  int64_t turns;
  int64_t expansions;
  int64_t waiting;
} goap_frame_report;
GOAP_API goap_status goap_crowd_advance(goap_instance* goap, goap_crowd crowd, goap_time elapsed,
                                        goap_frame_report* frame);
typedef struct goap_summary {
  uint32_t size;
  uint32_t finished;
  goap_time elapsed;
  goap_time remaining;
} goap_summary;
GOAP_API goap_status goap_crowd_catch_up(goap_instance* goap, goap_crowd crowd, goap_time away,
                                         int64_t budget, goap_summary* summary);
typedef struct goap_tally {
  int64_t completed;
  int64_t failed;
} goap_tally;
GOAP_API goap_status goap_crowd_tallies(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                        goap_tally* tallies, uint32_t capacity, uint32_t* count);
enum {
  GOAP_EVENT_GOAL_CHOSEN,
  GOAP_EVENT_GOAL_REACHED,
  GOAP_EVENT_GOAL_DROPPED,
  GOAP_EVENT_NO_PLAN,
  GOAP_EVENT_PLAN_MADE,
  GOAP_EVENT_STEP_STARTED,
  GOAP_EVENT_STEP_COMPLETED,
  GOAP_EVENT_STEP_FAILED,
  GOAP_EVENT_STEP_STOPPED,
  GOAP_EVENT_BACKED_OFF,
  GOAP_EVENT_TAPPED,
  GOAP_EVENT_IDLE,
  GOAP_EVENT_LOOP,
  GOAP_EVENT_MESSAGE,
  GOAP_EVENT_COMMAND,
  GOAP_EVENT_PERFORM = 30
};
typedef struct goap_event {
  uint32_t kind;
  uint32_t reason;
  goap_id goal;
  goap_id action;
  goap_id channel;
  uint32_t reserved;
  goap_agent agent;
  goap_entity entity;
  goap_time time;
  int64_t times;
  double value;
  goap_value payload;
} goap_event;
GOAP_API goap_status goap_crowd_drain(goap_instance* goap, goap_crowd crowd, goap_event* events,
                                      uint32_t capacity, uint32_t* count);
GOAP_API goap_status goap_domain_event_text(goap_instance* goap, goap_domain domain,
                                            const goap_event* event, const char** text);
enum { GOAP_SHAPE_LINE, GOAP_SHAPE_CIRCLE, GOAP_SHAPE_POINT };
typedef struct goap_shape {
  uint32_t kind;
  uint32_t color;
  uint32_t axes;
  float radius;
  goap_vec3 at;
  goap_vec3 to;
  const char* label;
} goap_shape;
GOAP_API goap_status goap_crowd_shapes(goap_instance* goap, goap_crowd crowd, goap_shape* shapes,
                                       uint32_t capacity, uint32_t* count);
GOAP_API goap_status goap_group_create(goap_instance* goap, goap_crowd crowd, goap_agent_type type,
                                       goap_group* group);
typedef struct goap_agent_options {
  uint32_t size;
  uint32_t flags;
  goap_agent_type type;
  goap_group group;
  goap_entity entity;
  uint64_t seed;
} goap_agent_options;
GOAP_API goap_status goap_agent_create(goap_instance* goap, goap_crowd crowd,
                                       const goap_agent_options* options, goap_agent* agent);
GOAP_API goap_status goap_agent_get(goap_instance* goap, goap_agent agent, goap_id id,
                                    goap_value* value);
GOAP_API goap_status goap_agent_set(goap_instance* goap, goap_agent agent, goap_id id,
                                    const goap_value* value);
GOAP_API goap_status goap_agent_add(goap_instance* goap, goap_agent agent, goap_id fact,
                                    const goap_value* amount);
GOAP_API goap_status goap_agent_send(goap_instance* goap, goap_agent agent, goap_id channel,
                                     const goap_value* payload);
GOAP_API goap_status goap_agent_evaluate(goap_instance* goap, goap_agent agent,
                                         const char* expression, goap_value* value);
GOAP_API goap_status goap_agent_plan(goap_instance* goap, goap_agent agent, goap_step* steps,
                                     uint32_t capacity, uint32_t* count);
GOAP_API goap_status goap_agent_explain(goap_instance* goap, goap_agent agent, const char** text);
GOAP_API goap_status goap_agent_tap(goap_instance* goap, goap_agent agent, goap_id action);
GOAP_API goap_status goap_agent_can_tap(goap_instance* goap, goap_agent agent, goap_id action,
                                        uint32_t* can);
GOAP_API goap_status goap_agent_order(goap_instance* goap, goap_agent agent,
                                      const goap_goal_options* goal, goap_id* order);
GOAP_API goap_status goap_agent_cancel_order(goap_instance* goap, goap_agent agent, goap_id order);
GOAP_API goap_status goap_agent_orders(goap_instance* goap, goap_agent agent, goap_id* orders,
                                       uint32_t capacity, uint32_t* count);
GOAP_API goap_status goap_agent_wake(goap_instance* goap, goap_agent agent);
GOAP_API goap_status goap_agent_hurry(goap_instance* goap, goap_agent agent);
GOAP_API goap_status goap_agent_pause(goap_instance* goap, goap_agent agent);
GOAP_API goap_status goap_agent_resume(goap_instance* goap, goap_agent agent);
GOAP_API goap_status goap_agent_stop(goap_instance* goap, goap_agent agent);
GOAP_API goap_status goap_agent_reset(goap_instance* goap, goap_agent agent, const goap_id* keep,
                                      uint32_t count);
GOAP_API goap_status goap_agent_random(goap_instance* goap, goap_agent agent, int64_t low,
                                       int64_t high, int64_t* number);
GOAP_API goap_status goap_agent_move_toward(goap_instance* goap, goap_agent agent,
                                            const goap_value* target, float range,
                                            uint32_t* status);
GOAP_API goap_status goap_agent_halt(goap_instance* goap, goap_agent agent);
GOAP_API goap_status goap_agent_command(goap_instance* goap, goap_agent agent, goap_id channel,
                                        const goap_value* payload);
GOAP_API goap_status goap_agent_draw(goap_instance* goap, goap_agent agent,
                                     const goap_shape* shape);
GOAP_API goap_status goap_agents_set(goap_instance* goap, const goap_agent* agents, uint32_t count,
                                     goap_id id, uint32_t type, const void* values);
GOAP_API goap_status goap_agents_get(goap_instance* goap, const goap_agent* agents, uint32_t count,
                                     goap_id id, uint32_t type, void* values);
GOAP_API goap_status goap_agents_set_checks(goap_instance* goap, const goap_agent* agents,
                                            uint32_t count, goap_id action,
                                            const goap_check* checks);
typedef struct goap_report {
  goap_agent agent;
  goap_id action;
  uint32_t succeeded;
} goap_report;
GOAP_API goap_status goap_agents_report(goap_instance* goap, const goap_report* reports,
                                        uint32_t count);
typedef struct goap_agent_info {
  uint32_t size;
  uint32_t reserved;
  goap_id goal;
  goap_id action;
  uint32_t level;
  uint32_t paused;
  goap_entity entity;
  goap_agent_type type;
  goap_group group;
  goap_time time;
  goap_time step_elapsed;
  goap_time step_duration;
} goap_agent_info;
GOAP_API goap_status goap_agents_describe(goap_instance* goap, const goap_agent* agents,
                                          uint32_t count, goap_agent_info* infos);
enum {
  GOAP_SQUAD_ORDER_NONE,
  GOAP_SQUAD_ORDER_ATTACK,
  GOAP_SQUAD_ORDER_FLANK,
  GOAP_SQUAD_ORDER_SUPPORT,
  GOAP_SQUAD_ORDER_HOLD,
  GOAP_SQUAD_ORDER_RETREAT,
  GOAP_SQUAD_ORDER_FORM_UP
};
typedef struct goap_squad_order_options {
  uint32_t size;
  uint32_t kind;
  goap_vec3 position;
  goap_vec3 heading;
  int32_t first;
  int32_t last;
} goap_squad_order_options;
typedef struct goap_sighting {
  goap_entity entity;
  goap_vec3 position;
  float confidence;
} goap_sighting;
typedef struct goap_figure {
  uint64_t count;
  double sum;
  double mean;
  double min;
  double max;
} goap_figure;
GOAP_API goap_status goap_squad_order(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                      const goap_squad_order_options* order);
GOAP_API goap_status goap_squad_report(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       const goap_sighting* sighting);
GOAP_API goap_status goap_squad_recall(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       goap_entity entity, goap_sighting* sighting);
GOAP_API goap_status goap_squad_figure(goap_instance* goap, goap_crowd crowd, uint64_t squad,
                                       const char* name, goap_figure* figure);
GOAP_API goap_status goap_save(goap_instance* goap, goap_handle handle, const char** json);
GOAP_API goap_status goap_restore(goap_instance* goap, goap_handle handle, const char* json,
                                  const char** notes);
#ifdef __cplusplus
}
#endif
#endif
