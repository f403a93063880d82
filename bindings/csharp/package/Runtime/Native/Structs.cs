// The structs of goap.h, under its names. A test holds their layouts to the header.

using System;
using System.Runtime.InteropServices;

#pragma warning disable 169, 649 // The native side reads and writes the fields.

namespace Goap
{
[StructLayout(LayoutKind.Explicit, Size = 24)]
internal struct goap_value
{
    [FieldOffset(0)]
    public uint type;
    [FieldOffset(4)]
    public uint count;
    // The members of the union.
    [FieldOffset(8)]
    public byte flag;
    [FieldOffset(8)]
    public uint choice;
    [FieldOffset(8)]
    public long whole;
    [FieldOffset(8)]
    public double real;
    [FieldOffset(8)]
    public IntPtr text;
    [FieldOffset(8)]
    public Vec3 point;
    [FieldOffset(8)]
    public Entity entity;
    [FieldOffset(8)]
    public IntPtr list;
}

internal unsafe struct goap_named
{
    public goap_value value;
    public byte* name;
}

internal unsafe struct goap_parameter
{
    public uint size, flags;
    public goap_value default_value;
    public byte* name;
}

internal unsafe struct goap_fact_options
{
    public uint size, flags;
    public goap_value start, min, max;
    public byte *name, one_of;
}

internal unsafe struct goap_variable_options
{
    public uint size, flags;
    public goap_value start;
    public byte* name;
}

internal unsafe struct goap_action_options
{
    public uint size, flags;
    public byte *name, cost, duration, needs, effects, expects, behavior;
}

internal unsafe struct goap_goal_options
{
    public uint size, flags;
    public byte *name, when, keep_while, wants, priority;
}

internal unsafe struct goap_timer_options
{
    public uint size, flags;
    public long every;
    public byte *name, when, effects;
}

internal unsafe struct goap_mood_options
{
    public uint size, flags;
    public long half_life;
    public double threshold, speed;
    public byte *name, raised_by;
}

internal unsafe struct goap_tree_options
{
    public uint size, flags, root, parameter_count;
    public goap_parameter* parameters;
    public byte* name;
}

internal unsafe struct goap_machine_state
{
    public uint size, flags, enter, update, exit, reserved;
    public byte* name;
}

internal unsafe struct goap_transition
{
    public uint size, after;
    public byte *from, to, when, on;
}

internal unsafe struct goap_machine_options
{
    public uint size, state_count, transition_count, parameter_count;
    public goap_machine_state* states;
    public goap_transition* transitions;
    public goap_parameter* parameters;
    public byte *name, start, variable;
}

internal unsafe struct goap_domain_options
{
    public uint size, flags;
    public ulong builder, registry;
    public long table_bytes, effort;
    public byte *path, text, name;
}

internal unsafe struct goap_info
{
    public uint size, flags;
    public goap_value start, min, max, one_of;
    public byte *name, note;
}

internal struct goap_setting
{
    public goap_value value;
    public Id id;
    public uint reserved;
}

internal unsafe struct goap_request
{
    public uint size, mode;
    public Id goal;
    public uint setting_count;
    public ulong agent;
    public long expansions;
    public goap_setting* settings;
    public byte* wants;
}

internal struct goap_plan
{
    public uint size, status, optimal, step_count;
    public double cost;
    public long expanded;
}

internal struct goap_move
{
    public uint size, axes;
    public Entity entity;
    public long elapsed;
    public Vec3 destination;
    public float range, speed;
    public uint running;
}

internal unsafe struct goap_world_options
{
    public uint size, axes;
    public byte *tags, figures;
    public goap_memory* squad_memory;
    public IntPtr user, position, set_position, facing, set_facing, spawn_point, play;
    public IntPtr query, move, halt, reachable, sees, path_length;
}

internal unsafe struct goap_context
{
    public uint size, reason;
    public Id arriving;
    public uint offline;
    public ulong agent;
    public Entity entity;
    public long time, elapsed, step_duration;
    public goap_value target;
    public goap_value *arguments, state;
}

internal unsafe struct goap_behavior_options
{
    public uint size, flags, parameter_count, state_count;
    public goap_parameter* parameters;
    public goap_named* state;
    public byte* name;
    public IntPtr user, start, update, stop;
}

internal struct goap_registry_options
{
    public uint size, flags;
    public ulong world;
    public IntPtr user, strike;
}

internal struct goap_check
{
    public goap_value target;
    public double extra_cost;
    public uint available, reserved;
}

internal unsafe struct goap_binding
{
    public uint size, flags;
    public float range, radius;
    public double path_cost;
    public long swing;
    public goap_value safe_zone;
    public byte *tags, variable, enemies;
    public IntPtr strike;
    public byte *action, behavior;
    public IntPtr user, check, outcome;
}

internal unsafe struct goap_sensor
{
    public uint size, flags;
    public long every;
    public byte* name;
    public IntPtr user, sense;
}

internal unsafe struct goap_sight
{
    public uint size;
    public int max_count;
    public float range, field_of_view;
    public long every;
    public byte *name, tags, feeds;
}

internal unsafe struct goap_memory
{
    public uint size;
    public int capacity;
    public long half_life;
    public double threshold, noise;
    public long every;
    public byte *hears, feeds;
}

internal unsafe struct goap_squad_member
{
    public uint size;
    public float spacing;
    public long every;
    public byte* feeds;
}

internal unsafe struct goap_agent_type_options
{
    public uint size, mode;
    public ulong domain, world;
    public long expansions;
    public double margin;
    public long check_retry, back_off_first, back_off_max, back_off_half_life;
    public float speed;
    public uint action_count, sensor_count, sight_count;
    public goap_binding* actions;
    public goap_sensor* sensors;
    public goap_sight* sights;
    public goap_memory* memory;
    public goap_squad_member* squad_member;
    public byte *name, root, idle, sensed;
    public IntPtr user, sense;
}

internal struct goap_level
{
    public uint size, flags;
    public long every;
    public float distance;
    public uint reserved;
}

internal unsafe struct goap_crowd_options
{
    public uint size, flags;
    public ulong world;
    public long review_every;
    public float hysteresis;
    public uint ignored_events, threads, level_count;
    public goap_level* levels;
    public IntPtr user, parallel_for, distance;
}

internal struct goap_frame_report
{
    public uint size, event_count;
    public long time, turns, expansions, waiting;
}

internal struct goap_summary
{
    public uint size, finished;
    public long elapsed, remaining;
}

internal struct goap_tally
{
    public long completed, failed;
}

internal struct goap_event
{
    public uint kind, reason;
    public Id goal, action, channel;
    public uint reserved;
    public ulong agent;
    public Entity entity;
    public long time, times;
    public double value;
    public goap_value payload;
}

internal unsafe struct goap_shape
{
    public uint kind, color, axes;
    public float radius;
    public Vec3 at, to;
    public byte* label;
}

internal struct goap_agent_options
{
    public uint size, flags;
    public ulong type, group;
    public Entity entity;
    public ulong seed;
}

internal struct goap_report
{
    public ulong agent;
    public Id action;
    public uint succeeded;
}

internal struct goap_agent_info
{
    public uint size, reserved;
    public Id goal, action;
    public uint level, paused;
    public Entity entity;
    public ulong type, group;
    public long time, step_elapsed, step_duration;
}

internal struct goap_squad_order_options
{
    public uint size, kind;
    public Vec3 position, heading;
    public int first, last;
}
}
