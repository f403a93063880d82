using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// What is to come about at a job's object: one of `Wants`, `Becomes` and `Removes`.
/// </summary>
public sealed unsafe class JobStage
{
    /// <summary>Conditions on the object's facts, which may be worked on side by side.</summary>
    public List<string> Wants { get; } = new List<string>();
    /// <summary>That it is of this kind.</summary>
    public string Becomes { get; set; }
    /// <summary>That it is gone.</summary>
    public bool Removes { get; set; }

    internal goap_job_stage Lend(Loan loan) => new goap_job_stage {
        size = (uint)sizeof(goap_job_stage),
        flags = Native.When(Removes, Native.GOAP_REMOVES),
        wants = loan.List(Wants),
        becomes = loan.Text(Becomes),
    };
}

/// <summary>Work on one object that a team shares out, once it is on a `JobBoard`.</summary>
public sealed unsafe class Job
{
    public Job(string name) => Name = name;

    public string Name { get; }
    /// <summary>The kind of object that it is posted for. Required.</summary>
    public string At { get; set; }
    /// <summary>One after another. It needs at least one.</summary>
    public List<JobStage> Stages { get; } = new List<JobStage>();
    /// <summary>Must hold for a member to be given a share.</summary>
    public List<string> When { get; } = new List<string>();
    /// <summary>Of a share, among a member's goals.</summary>
    public double Priority { get; set; }
    /// <summary>How far one share takes a number toward what is wanted, at least.</summary>
    public double Share { get; set; } = 1;

    internal goap_job_options Lend(Loan loan)
    {
        var options = new goap_job_options {
            size = (uint)sizeof(goap_job_options),
            priority = Priority,
            share = Native.Exact(Share),
            stages = (goap_job_stage*)loan.Array(Stages.Count, sizeof(goap_job_stage)),
            name = loan.Text(Name),
            at = loan.Text(At),
            when = loan.List(When),
        };
        foreach (JobStage stage in Stages)
        {
            options.stages[options.stage_count++] =
                Native.Required(stage, nameof(stage)).Lend(loan);
        }
        return options;
    }
}
}
