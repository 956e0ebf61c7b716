local function say(title, text) io.stdout:write(title, ": ", text, "\n") end
local function await(condition) assert(vim.wait(120000, condition, 10), "no answer") end
local function faults() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end

local function ask(method, params)
  local answers = assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 120000))
  return select(2, next(answers)).result
end

local function at(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
  return vim.lsp.util.make_position_params(0, "utf-16")
end

local function last_line() return vim.fn.getline("$") end

local function run()
  vim.cmd("syntax on")
  vim.cmd("edit hall.fab")
  await(function()
    local _, client = next(vim.lsp.buf_get_clients(0))
    return client and client.initialized
  end)
  say("file type", vim.bo.filetype)
  at("^import")
  say("highlight", vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), 1, 1), "name"))
  say("hover", vim.split(ask("hover", at("-> leaf")).contents.value, "\n")[2])

  -- Nothing is ever saved.
  for _, line in ipairs({
    'template pod(n) < if max(n, 1) == 1 < refuse "no" > else if n == 2 < make row() > else < > >',
    "make M1 -> template T1; else E1; refuse R1",
  }) do
    vim.fn.append("$", line)
    local words = {}
    for column, word in line:gmatch("()([%a_]+)") do
      local group = vim.fn.synIDattr(vim.fn.synID(vim.fn.line("$"), column, 1), "name")
      if group ~= "" then table.insert(words, word .. "=" .. group:sub(4)) end
    end
    say("coloured", "[" .. table.concat(words, " ") .. "]")
    vim.cmd("$delete")
  end
  vim.fn.append("$", 'leaf X1 -> spine Y1 label "é😀" cuont 1 length 3m')
  await(function() return #faults() > 0 end)
  local fault = faults()[1]
  say("fault", (fault.code or fault.user_data.lsp.code) .. " at " .. last_line():sub(fault.col + 1, fault.end_col))
  at("cuont")
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", params)[1].edit, "utf-16")
  say("mended", last_line())
  await(function() return #faults() == 0 or faults()[1].message ~= fault.message end)

  vim.fn.setline("$", "server X1 nic N1 -> leaf X length 3m via MMA4Z00-NS400, MFP7E10, M")
  local items = ask("completion", at("M$")).items
  assert(#items == 1)
  vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.fn.bufnr(), "utf-16")
  say("completed", last_line())

  vim.fn.setline("$", "let   n=4")
  vim.lsp.util.apply_text_edits(ask("formatting", vim.lsp.util.make_formatting_params()), vim.fn.bufnr(), "utf-16")
  say("formatted", last_line())
  say("outline starts", ask("documentSymbol", at("^role"))[1].name)

  vim.lsp.util.jump_to_location(ask("definition", at("MQM9700")), "utf-16")
  local access = vim.fn.getfperm(vim.fn.expand("%")):find("w") and "writable" or "read-only"
  say("definition", vim.fn.expand("%:t") .. ", " .. access .. ": " .. vim.fn.getline("."))
end

local succeeded, failure = xpcall(run, debug.traceback)
if not succeeded then io.stderr:write(failure, "\n") end
vim.cmd(succeeded and "qall!" or "cquit")
