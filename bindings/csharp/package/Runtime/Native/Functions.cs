// The functions of goap.h, under its names. A test holds their signatures to the header.

using System;
using System.Runtime.InteropServices;

namespace Goap
{
internal static unsafe partial class Native
{
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "goap_c";
#endif
    public const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern uint goap_version();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_open(IntPtr goap);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_close(IntPtr goap);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern byte* goap_message(InstanceHandle goap);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_destroy(InstanceHandle goap, ulong handle);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_create(InstanceHandle goap, ulong* builder);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_fact(
        InstanceHandle goap, ulong builder, goap_fact_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_variable(
        InstanceHandle goap, ulong builder, goap_variable_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_action(
        InstanceHandle goap, ulong builder, goap_action_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_goal(
        InstanceHandle goap, ulong builder, goap_goal_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_timer(
        InstanceHandle goap, ulong builder, goap_timer_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_mood(
        InstanceHandle goap, ulong builder, goap_mood_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_rename(
        InstanceHandle goap, ulong builder, byte* former, byte* present);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_node(InstanceHandle goap, ulong builder,
        uint parent, byte* kind, goap_named* arguments, uint count, uint* node);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_tree(
        InstanceHandle goap, ulong builder, goap_tree_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_builder_add_machine(
        InstanceHandle goap, ulong builder, goap_machine_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_create(
        InstanceHandle goap, goap_domain_options* options, ulong* domain);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_find(
        InstanceHandle goap, ulong domain, uint kind, byte* name, Id* id);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_count(
        InstanceHandle goap, ulong domain, uint kind, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_describe(
        InstanceHandle goap, ulong domain, Id id, goap_info* info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_warnings(
        InstanceHandle goap, ulong domain, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_planner_create(
        InstanceHandle goap, ulong domain, ulong* planner);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_planner_find(
        InstanceHandle goap, ulong planner, goap_request* request, long slice, goap_plan* plan);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_planner_steps(
        InstanceHandle goap, ulong planner, Step* steps, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_explain(
        InstanceHandle goap, ulong domain, goap_request* request, Id action, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_world_create(
        InstanceHandle goap, goap_world_options* options, ulong* world);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_world_add(
        InstanceHandle goap, ulong world, Body* bodies, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_world_remove(
        InstanceHandle goap, ulong world, Entity* entities, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_world_set(InstanceHandle goap, ulong world, Entity* entities,
        uint count, uint property, void* values);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_world_get(InstanceHandle goap, ulong world, Entity* entities,
        uint count, uint property, void* values);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_world_nearest(InstanceHandle goap, ulong world, Area* area,
        Neighbor* neighbors, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_registry_create(
        InstanceHandle goap, goap_registry_options* options, ulong* registry);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_registry_add(
        InstanceHandle goap, ulong registry, goap_behavior_options* options);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_type_create(
        InstanceHandle goap, goap_agent_type_options* options, ulong* type);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_create(
        InstanceHandle goap, goap_crowd_options* options, ulong* crowd);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_add_type(InstanceHandle goap, ulong crowd, ulong type);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_reload(
        InstanceHandle goap, ulong crowd, ulong type, byte** notes);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_set_budget(
        InstanceHandle goap, ulong crowd, long agents, long expansions);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_set_viewers(
        InstanceHandle goap, ulong crowd, Vec3* viewers, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_agents(
        InstanceHandle goap, ulong crowd, ulong* agents, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_advance(
        InstanceHandle goap, ulong crowd, long elapsed, goap_frame_report* frame);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_catch_up(
        InstanceHandle goap, ulong crowd, long away, long budget, goap_summary* summary);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_tallies(InstanceHandle goap, ulong crowd, ulong type,
        goap_tally* tallies, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_drain(
        InstanceHandle goap, ulong crowd, goap_event* events, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_domain_event_text(
        InstanceHandle goap, ulong domain, goap_event* @event, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_shapes(
        InstanceHandle goap, ulong crowd, goap_shape* shapes, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_group_create(
        InstanceHandle goap, ulong crowd, ulong type, ulong* group);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_create(
        InstanceHandle goap, ulong crowd, goap_agent_options* options, ulong* agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_get(
        InstanceHandle goap, ulong agent, Id id, goap_value* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_set(
        InstanceHandle goap, ulong agent, Id id, goap_value* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_add(
        InstanceHandle goap, ulong agent, Id fact, goap_value* amount);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_send(
        InstanceHandle goap, ulong agent, Id channel, goap_value* payload);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_evaluate(
        InstanceHandle goap, ulong agent, byte* expression, goap_value* value);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_plan(
        InstanceHandle goap, ulong agent, Step* steps, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_explain(InstanceHandle goap, ulong agent, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_can_tap(
        InstanceHandle goap, ulong agent, Id action, uint* can);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_tap(InstanceHandle goap, ulong agent, Id action);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_order(
        InstanceHandle goap, ulong agent, goap_goal_options* goal, Id* order);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_cancel_order(InstanceHandle goap, ulong agent, Id order);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_orders(
        InstanceHandle goap, ulong agent, Id* orders, uint capacity, uint* count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_wake(InstanceHandle goap, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_hurry(InstanceHandle goap, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_pause(InstanceHandle goap, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_resume(InstanceHandle goap, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_stop(InstanceHandle goap, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_reset(
        InstanceHandle goap, ulong agent, Id* keep, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_random(
        InstanceHandle goap, ulong agent, long low, long high, long* number);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_move_toward(
        InstanceHandle goap, ulong agent, goap_value* target, float range, uint* status);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_halt(InstanceHandle goap, ulong agent);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_command(
        InstanceHandle goap, ulong agent, Id channel, goap_value* payload);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agent_draw(
        InstanceHandle goap, ulong agent, goap_shape* shape);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agents_set(
        InstanceHandle goap, ulong* agents, uint count, Id id, uint type, void* values);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agents_get(
        InstanceHandle goap, ulong* agents, uint count, Id id, uint type, void* values);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agents_set_checks(
        InstanceHandle goap, ulong* agents, uint count, Id action, goap_check* checks);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agents_report(
        InstanceHandle goap, goap_report* reports, uint count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_agents_describe(
        InstanceHandle goap, ulong* agents, uint count, goap_agent_info* infos);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_squad_order(
        InstanceHandle goap, ulong crowd, ulong squad, goap_squad_order_options* order);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_squad_report(
        InstanceHandle goap, ulong crowd, ulong squad, Sighting* sighting);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_squad_recall(
        InstanceHandle goap, ulong crowd, ulong squad, Entity entity, Sighting* sighting);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_squad_figure(
        InstanceHandle goap, ulong crowd, ulong squad, byte* name, Figure* figure);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_save(InstanceHandle goap, ulong handle, byte** json);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_restore(
        InstanceHandle goap, ulong handle, byte* json, byte** notes);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_save_file(InstanceHandle goap, ulong handle, byte* path);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_write_file(InstanceHandle goap, byte* path, byte* text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_read_file(InstanceHandle goap, byte* path, byte** text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_keep_file(InstanceHandle goap, byte* path, byte** copy);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_set_memo(InstanceHandle goap, ulong crowd, byte* text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status goap_crowd_memo(InstanceHandle goap, ulong crowd, byte** text);
}
}
