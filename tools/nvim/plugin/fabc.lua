-- Starts `fabc lsp` for .fab files. Needs Neovim 0.7 or later.
-- Set vim.g.fabc_command, a list, to run another program or to pass options.
local client

local function attach(buffer)
  -- One server sees all buffers, so that it can follow imports between them.
  local config = { name = "fabc", cmd = vim.g.fabc_command or { "fabc", "lsp" } }
  if vim.lsp.start then
    vim.lsp.start(config, {
      reuse_client = function(running) return running.name == config.name end,
    })
    return
  end
  if not client or vim.lsp.client_is_stopped(client) then
    client = vim.lsp.start_client(config)
  end
  if client then
    vim.lsp.buf_attach_client(buffer, client)
  end
end

local group = vim.api.nvim_create_augroup("fabc", {})
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  group = group, pattern = "*.fab", command = "setlocal filetype=fab",
})
vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "fab",
  callback = function(event)
    vim.bo.commentstring = "# %s"
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.bo.expandtab, vim.bo.shiftwidth = true, 2
    vim.opt_local.iskeyword:append("-")
    attach(event.buf)
  end,
})
