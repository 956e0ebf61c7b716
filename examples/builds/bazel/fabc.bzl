"""A rule that writes one document of a spec. Untried: it has not been run with Bazel."""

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
        executable = "fabc",
        use_default_shell_env = True,
        arguments = [arguments],
        inputs = [ctx.file.spec] + ctx.files.imports + ctx.files.lock,
        outputs = [ctx.outputs.out],
        mnemonic = "Fabc",
    )

fabc_document = rule(
    doc = "Runs `fabc emit`, with the fabc on the PATH of Bazel's actions.",
    implementation = _fabc_document,
    attrs = {
        "spec": attr.label(mandatory = True, allow_single_file = [".fab"]),
        "imports": attr.label_list(allow_files = [".fab"], doc = "Indirect ones too."),
        "lock": attr.label(allow_single_file = True),
        "format": attr.string(mandatory = True),
        "options": attr.string_list(),
        "out": attr.output(mandatory = True),
    },
)
