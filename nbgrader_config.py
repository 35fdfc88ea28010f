c = get_config()

c.CourseDirectory.course_id = "rsq"

# Blanks are written as dots, so that Run All reaches the end of an unfinished notebook.
c.ClearSolutions.code_stub = {"python": "...  # your code here"}

# nbgrader's own steps, with rsq's where they start with "autograde". They let
# `nbgrader generate_assignment` and `nbgrader autograde` handle rsq's questions, and give a sound
# notebook the same marks. Only `rsq` checks a release for leaks, runs students' code in a sandbox,
# holds doubtful marks and makes every repair.
c.GenerateAssignment.preprocessors = [
    "nbgrader.preprocessors.IncludeHeaderFooter",
    "nbgrader.preprocessors.InstantiateTests",
    "nbgrader.preprocessors.LockCells",
    "autograde.stock.ClearSolutions",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.CheckCellMetadata",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.SaveCells",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.sanitize_preprocessors = [
    "autograde.stock.Repair",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    "autograde.stock.GiveHiddenInputs",
    "nbgrader.preprocessors.Execute",
    "autograde.stock.Judge",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]

# The penalty that `rsq deadline` sets.
c.AssignLatePenalties.plugin_class = "autograde.record.penalties.LatePenalty"
