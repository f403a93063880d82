namespace Goap
{
/// <summary>A member's part in a job, and why it has been given it.</summary>
public struct Share
{
    readonly goap_share raw;

    internal Share(goap_share raw) => this.raw = raw;

    public Id Job => raw.job;
    public Entity Target => raw.target;
    /// <summary>Of its plan, as it was given.</summary>
    public double Cost => raw.cost;
    /// <summary>The free member that came next, or none.</summary>
    public Entity Rival => raw.rival;
    /// <summary>That one's plan would have cost at least this much.</summary>
    public double RivalCost => raw.rival_cost;
    /// <summary>Whether it has changed places with another, as the team then walks less.</summary>
    public bool Exchanged => raw.exchanged != 0;
}

/// <summary>
/// The jobs that the game wants done. Its members are the agents of one crowd whose types have it
/// as their `Jobs`. Each share of the work goes to the free member that can do it cheapest.
/// </summary>
public sealed unsafe class JobBoard : InstanceObject
{
    /// <param name="domain">Its members' types must have that same one.</param>
    public JobBoard(Domain domain) : base(Native.Required(domain, nameof(domain)).Instance)
    {
        fixed(ulong* handle = &Handle)
        {
            Check(Native.goap_job_board_create(Goap, domain.Handle, handle));
        }
    }

    /// <summary>How many jobs are posted.</summary>
    public int Size
    {
        get {
            uint size;
            Check(Native.goap_job_board_size(Goap, Handle, &size));
            return (int)size;
        }
    }

    /// <summary>
    /// Returns false if the job is posted for that target already. It is taken off the board when
    /// it is done, or when its target is gone or of another kind.
    /// </summary>
    public bool Post(Id job, Entity target) => Instance.Try(
        Native.goap_job_board_post(Goap, Handle, job, target));

    /// <summary>
    /// Members give up their shares within their `CheckRetry`. Returns false if it is not posted.
    /// </summary>
    public bool Cancel(Id job, Entity target) => Instance.Try(
        Native.goap_job_board_cancel(Goap, Handle, job, target), Status.NotFound);

    /// <summary>The stage that is being worked on, from 0. Null if the job is not posted.</summary>
    public int? GetStage(Id job, Entity target)
    {
        uint stage;
        Status status = Native.goap_job_board_stage(Goap, Handle, job, target, &stage);
        return Instance.Try(status, Status.NotFound) ? (int)stage : default(int?);
    }

    /// <summary>What is posted, as JSON. Shares are saved with their agents.</summary>
    public string Save() => Instance.Save(Handle);
    public string[] Restore(string json) => Instance.Announce(Instance.Restore(Handle, json).Notes);
    /// <summary>As `Crowd.SaveFile`.</summary>
    public void SaveFile(string path) => Instance.SaveFile(Handle, path);
    /// <summary>As `Crowd.RestoreFile`.</summary>
    public bool RestoreFile(string path) => Instance.RestoreFile(
        path, json => Instance.Restore(Handle, json), out string[] _);
}
}
