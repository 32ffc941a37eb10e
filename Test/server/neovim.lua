-- Edits $SHADER with the server attached, and writes what the editor saw to $REPORT.
local patience = 600000 -- Milliseconds. Each wait ends as soon as its answer is there.
local report = {}

local function ask(method, line, column, more)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, patience))
  return reply.result
end

local function run()
  vim.cmd("edit " .. vim.fn.fnameescape(vim.env.SHADER))
  local id = vim.lsp.start_client({
    name = "shale", cmd = { vim.env.SHALE_SERVER }, root_dir = vim.fn.getcwd(),
    capabilities = vim.tbl_extend("force", vim.lsp.protocol.make_client_capabilities(),
      { general = { positionEncodings = { "utf-16" } } }),
  })
  vim.lsp.buf_attach_client(0, id)
  vim.wait(patience, function() return #vim.diagnostic.get(0) > 0 end)
  local fault = vim.diagnostic.get(0)[1]
  report.fault = vim.api.nvim_buf_get_lines(0, fault.lnum, fault.lnum + 1, true)[1]:sub(fault.col + 1, fault.end_col)

  local place = { line = fault.lnum, character = fault.col }
  local fix = ask("codeAction", 1, 0, { range = { start = place, ["end"] = place }, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, "utf-16")
  vim.wait(patience, function() return #vim.diagnostic.get(0) == 0 end)

  report.hover = ask("hover", fault.lnum + 1, fault.col).contents.value
  report.definition = ask("definition", fault.lnum + 1, fault.col)[1].range.start.line
  report.completions = vim.tbl_map(function(item) return item.label end, ask("completion", fault.lnum + 1, fault.col))
  vim.lsp.util.apply_workspace_edit(ask("rename", fault.lnum + 1, fault.col, { newName = "renamed" }), "utf-16")
  vim.cmd("write")
end

local succeeded, problem = pcall(run)
report.problem = not succeeded and tostring(problem) or nil
vim.fn.writefile({ vim.fn.json_encode(report) }, vim.env.REPORT)
vim.cmd("qall!")
