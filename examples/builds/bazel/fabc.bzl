"""A rule that writes one document of a spec."""

def _installed_fabc(ctx):
    program = ctx.which("fabc")
    if not program:
        fail("`fabc` is not on the PATH")
    ctx.symlink(program, "fabc")
    ctx.file("BUILD.bazel", 'exports_files(["fabc"])')

installed_fabc = repository_rule(
    doc = "Finds fabc on the user's PATH, which Bazel does not pass to actions.",
    implementation = _installed_fabc,
    environ = ["PATH"],
    local = True,
)

def _fabc_document(ctx):
    arguments = ctx.actions.args()
    arguments.add_all(["emit", ctx.attr.format, ctx.file.spec, "-o", ctx.outputs.out])
    arguments.add_all(ctx.attr.options)

    # Bazel hides what is not declared, so a forgotten lock must not pass for none.
    if ctx.file.lock:
        arguments.add("--lock", ctx.file.lock)
    elif "--no-lock" not in ctx.attr.options:
        fail("give `lock`, or `--no-lock` in `options`")
    ctx.actions.run(
        executable = ctx.file._fabc,
        arguments = [arguments],
        inputs = [ctx.file.spec] + ctx.files.imports + ctx.files.lock,
        outputs = [ctx.outputs.out],
        mnemonic = "Fabc",
    )

fabc_document = rule(
    doc = "Runs `fabc emit`, with the program that `installed_fabc` found.",
    implementation = _fabc_document,
    attrs = {
        "spec": attr.label(mandatory = True, allow_single_file = [".fab"]),
        "imports": attr.label_list(allow_files = [".fab"], doc = "Indirect ones too."),
        "lock": attr.label(allow_single_file = True),
        "format": attr.string(mandatory = True),
        "options": attr.string_list(),
        "out": attr.output(mandatory = True),
        "_fabc": attr.label(default = "@fabc//:fabc", allow_single_file = True),
    },
)
