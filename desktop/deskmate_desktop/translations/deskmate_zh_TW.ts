<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW">
<context>
    <name>Actions</name>
    <message>
        <source>Correct…</source>
        <translation>更正…</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin to every reply</source>
        <translation>固定用於每次回覆</translation>
    </message>
    <message>
        <source>Stop keeping local</source>
        <translation>取消僅限本機</translation>
    </message>
    <message>
        <source>Keep on this computer</source>
        <translation>設為僅限本機</translation>
    </message>
    <message>
        <source>No longer true</source>
        <translation>已不再成立</translation>
    </message>
    <message>
        <source>This is wrong…</source>
        <translation>這項有誤…</translation>
    </message>
    <message>
        <source>Forget…</source>
        <translation>遺忘…</translation>
    </message>
    <message>
        <source>Merge with…</source>
        <translation>合併到…</translation>
    </message>
    <message>
        <source>Split…</source>
        <translation>分割…</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重新命名…</translation>
    </message>
    <message>
        <source>It will be removed and never learned again. The messages that it came from will stay.</source>
        <translation>這項事實將被移除，之後也不會再記住。作為來源的訊息會保留。</translation>
    </message>
    <message>
        <source>Remove this fact?</source>
        <translation>移除這項事實？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>AddForm</name>
    <message>
        <source>The fact, as a sentence</source>
        <translation>用一句話寫出這個事實</translation>
    </message>
    <message>
        <source>I live in York.</source>
        <translation>我住在臺中。</translation>
    </message>
    <message>
        <source>Add a fact</source>
        <translation>新增事實</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>新增</translation>
    </message>
</context>
<context>
    <name>Answer</name>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
</context>
<context>
    <name>AppearanceSection</name>
    <message>
        <source>System language</source>
        <translation>系統語言</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>語言</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟隨系統</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>淺色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外觀</translation>
    </message>
    <message>
        <source>How Deskmate looks on this computer.</source>
        <translation>Deskmate 在本機上的顯示方式。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主題</translation>
    </message>
    <message>
        <source>Replies follow the language that you write in.</source>
        <translation>你用什麼語言提問，就用什麼語言回覆。</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>文字大小</translation>
    </message>
    <message>
        <source>Tray icon</source>
        <translation>系統匣圖示</translation>
    </message>
    <message>
        <source>Opens quick ask, or the window.</source>
        <translation>開啟快速提問或主視窗。</translation>
    </message>
</context>
<context>
    <name>ApprovalCard</name>
    <message>
        <source>Allow Deskmate to use “{tool}”?</source>
        <translation>允許 Deskmate 使用「{tool}」？</translation>
    </message>
    <message>
        <source>What the tool would be given</source>
        <translation>將提供給工具的內容</translation>
    </message>
    <message>
        <source>It would be given nothing.</source>
        <translation>不會向它提供任何內容。</translation>
    </message>
    <message>
        <source>Refuse</source>
        <translation>拒絕</translation>
    </message>
    <message>
        <source>Allow once</source>
        <translation>允許一次</translation>
    </message>
</context>
<context>
    <name>AssistantEditor</name>
    <message>
        <source>The assistant&apos;s file</source>
        <translation>助理檔案</translation>
    </message>
    <message>
        <source>Edit as a file</source>
        <translation>以檔案方式編輯</translation>
    </message>
    <message>
        <source>Give the assistant a name.</source>
        <translation>請為助理取個名字。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
    </message>
</context>
<context>
    <name>AssistantMessage</name>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
    <message>
        <source>The nearest passages:</source>
        <translation>最接近的段落：</translation>
    </message>
    <message>
        <source>Answer again</source>
        <translation>重新回答</translation>
    </message>
    <message>
        <source>Answer again with another model</source>
        <translation>換個模型重新回答</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Why this answer?</source>
        <translation>為什麼這樣回答？</translation>
    </message>
    <message>
        <source>Show the query&apos;s rows: {count:,}</source>
        <translation>顯示查詢涉及的列：{count:,}</translation>
    </message>
    <message>
        <source>Set up remote models…</source>
        <translation>設定遠端模型…</translation>
    </message>
    <message>
        <source>Stopped early</source>
        <translation>已提前停止</translation>
    </message>
    <message>
        <source>Cut at the length limit</source>
        <translation>已達長度上限</translation>
    </message>
    <message>
        <source>Sent to “{profile}”</source>
        <translation>已傳送至「{profile}」</translation>
    </message>
    <message>
        <source>Used memory</source>
        <translation>使用了記憶</translation>
    </message>
</context>
<context>
    <name>AssistantsSection</name>
    <message>
        <source>How I want to be answered</source>
        <translation>我希望的回答方式</translation>
    </message>
    <message>
        <source>Be brief. Use British spelling and metric units.</source>
        <translation>回答要簡短。先給結論，再講理由。</translation>
    </message>
    <message>
        <source>New assistant</source>
        <translation>新增助理</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助理</translation>
    </message>
    <message>
        <source>An assistant is a saved choice of instructions, examples, memory, documents, tools and model.</source>
        <translation>助理是一套儲存好的指令、範例、記憶、文件、工具和模型。</translation>
    </message>
    <message>
        <source>It goes with every reply, to remote models too.</source>
        <translation>每次回覆都會帶上它，遠端模型也會收到。</translation>
    </message>
    <message>
        <source>Yours</source>
        <translation>自訂</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>編輯</translation>
    </message>
    <message>
        <source>Make a copy…</source>
        <translation>建立副本…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Edit {name}</source>
        <translation>編輯 {name}</translation>
    </message>
    <message>
        <source>Its file is deleted. If it replaced a built-in assistant, that one comes back.</source>
        <translation>它的檔案將被刪除。如果它替換了內建助理，內建助理將恢復。</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除「{name}」？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>Attachments</name>
    <message>
        <source>The sources of this chat</source>
        <translation>此對話的資料</translation>
    </message>
    <message>
        <source>Nothing was read.</source>
        <translation>沒有讀到任何內容。</translation>
    </message>
    <message>
        <source>Indexing… {share:.0%}</source>
        <translation>正在建立索引… {share:.0%}</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Transcribing… {share:.0%}</source>
        <translation>正在轉寫… {share:.0%}</translation>
    </message>
    <message>
        <source>{done:,} of {total:,} files</source>
        <translation>{done:,}/{total:,} 個檔案</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在讀取…</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>已移動</translation>
    </message>
    <message>
        <source>Moved or deleted</source>
        <translation>已移動或刪除</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>無法讀取</translation>
    </message>
    <message>
        <source>Locked</source>
        <translation>已加密</translation>
    </message>
    <message>
        <source>Not in the library</source>
        <translation>不在資料庫中</translation>
    </message>
    <message>
        <source>Click to switch it off.</source>
        <translation>按一下可停用。</translation>
    </message>
    <message>
        <source>Click to switch it on.</source>
        <translation>按一下可啟用。</translation>
    </message>
    <message>
        <source>Removed source</source>
        <translation>已移除的資料</translation>
    </message>
    <message>
        <source>{file}: {reason}</source>
        <translation>{file}：{reason}</translation>
    </message>
</context>
<context>
    <name>BacklogBars</name>
    <message>
        <source>Read again</source>
        <translation>重新閱讀</translation>
    </message>
    <message>
        <source>No thanks</source>
        <translation>不用了</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暫停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>That takes {time} of idle time.</source>
        <translation>這需要{time}的閒置時間。</translation>
    </message>
    <message>
        <source>Deskmate now also notes events, plans and their dates. It can read your earlier messages again for those, and your own changes stay.</source>
        <translation>Deskmate 現在也會記下事件、計畫及其日期。它可以為此重新閱讀你以前的訊息，你自己做的修改會保留。</translation>
    </message>
    <message>
        <source>New messages still to be read: {count:,}. Deskmate learns from them between replies.</source>
        <translation>尚未讀取的新訊息：{count:,} 則。Deskmate 會在回覆的空檔從中學習。</translation>
    </message>
    <message>
        <source>Reading old messages, the newest first.</source>
        <translation>正在閱讀舊訊息，從最新的開始。</translation>
    </message>
    <message>
        <source>Old messages are paused. New ones are not held up.</source>
        <translation>舊訊息已暫停，新訊息不受影響。</translation>
    </message>
    <message>
        <source>Old messages wait until you resume learning.</source>
        <translation>舊訊息會等到你恢復學習後再讀。</translation>
    </message>
    <message>
        <source>Old messages wait until the computer is plugged in. New ones are not held up.</source>
        <translation>舊訊息會等到電腦接上電源後再讀，新訊息不受影響。</translation>
    </message>
    <message>
        <source>The rest takes {time}.</source>
        <translation>剩下的需要{time}。</translation>
    </message>
    <message>
        <source>about {count:,} hours</source>
        <translation>大約 {count:,} 小時</translation>
    </message>
    <message>
        <source>about {count:,} minutes</source>
        <translation>大約 {count:,} 分鐘</translation>
    </message>
</context>
<context>
    <name>BackupList</name>
    <message>
        <source>It also goes from the backup folder, and no restore brings it back.</source>
        <translation>它也會從備份資料夾中刪除，還原備份不會讓它重新出現。</translation>
    </message>
    <message>
        <source>Back up now</source>
        <translation>立即備份</translation>
    </message>
    <message>
        <source>Backup folder</source>
        <translation>備份資料夾</translation>
    </message>
    <message>
        <source>There is no backup yet.</source>
        <translation>還沒有備份。</translation>
    </message>
    <message>
        <source>Daily backup</source>
        <translation>每日備份</translation>
    </message>
    <message>
        <source>Made by you</source>
        <translation>手動備份</translation>
    </message>
    <message>
        <source>Made before an update</source>
        <translation>更新前的備份</translation>
    </message>
    <message>
        <source>What a restore replaced</source>
        <translation>還原前的資料</translation>
    </message>
    <message>
        <source>Damaged data that a restore replaced</source>
        <translation>還原前已損毀的資料</translation>
    </message>
    <message>
        <source>Messages: {count:,}</source>
        <translation>訊息：{count:,}</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>還原…</translation>
    </message>
    <message>
        <source>Back up to a file…</source>
        <translation>備份到檔案…</translation>
    </message>
    <message>
        <source>Restore from a file…</source>
        <translation>從檔案還原…</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>開啟資料夾</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>刪除…</translation>
    </message>
    <message>
        <source>Backups (*.zip)</source>
        <translation>備份 (*.zip)</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>還原備份</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>已儲存為 {file}</translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation>正在備份…</translation>
    </message>
    <message>
        <source>Go back to {time}?</source>
        <translation>還原到 {time}？</translation>
    </message>
    <message>
        <source>Deskmate closes for this and starts again.</source>
        <translation>Deskmate 會先關閉，完成後重新啟動。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>還原</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在檢查…</translation>
    </message>
    <message>
        <source>Delete “{name}”?</source>
        <translation>刪除「{name}」？</translation>
    </message>
    <message>
        <source>This backup is deleted for good.</source>
        <translation>此備份將被永久刪除。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>刪除</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>關閉</translation>
    </message>
</context>
<context>
    <name>ByConversation</name>
    <message>
        <source>Conversations</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>Open the conversation</source>
        <translation>開啟對話</translation>
    </message>
    <message>
        <source>Start a chat, or search for other words.</source>
        <translation>開始一段對話，或換個詞搜尋。</translation>
    </message>
    <message>
        <source>No conversations here</source>
        <translation>沒有對話</translation>
    </message>
</context>
<context>
    <name>Canvas</name>
    <message>
        <source>Graph</source>
        <translation>關係圖</translation>
    </message>
</context>
<context>
    <name>CardsView</name>
    <message>
        <source>People and things</source>
        <translation>人和事物</translation>
    </message>
    <message>
        <source>Show in the graph</source>
        <translation>在關係圖中顯示</translation>
    </message>
    <message>
        <source>More about this card</source>
        <translation>此卡片的更多動作</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事實</translation>
    </message>
    <message>
        <source>Also called {names}</source>
        <translation>別名：{names}</translation>
    </message>
    <message>
        <source>No longer true</source>
        <translation>已不再成立</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>Prompt tokens under each memory preset</source>
        <translation>各記憶模式下的提示詞 token 數</translation>
    </message>
    <message>
        <source>Compare the presets to see how this conversation&apos;s prompts would grow under each.</source>
        <translation>比較各種記憶模式，看看此對話的提示詞會如何增長。</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>輪次</translation>
    </message>
    <message>
        <source>Prompt tokens</source>
        <translation>提示詞 token 數</translation>
    </message>
    <message>
        <source>At the last turn</source>
        <translation>最後一輪</translation>
    </message>
</context>
<context>
    <name>ChatPage</name>
    <message>
        <source>This chat is incognito, but attached files stay in the library until you remove them.</source>
        <translation>這是無痕對話，但附加的檔案會留在文件庫中，直到你將其移除。</translation>
    </message>
    <message>
        <source>Add to the library?</source>
        <translation>加入文件庫？</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>What is on your mind?</source>
        <translation>想聊點什麼？</translation>
    </message>
    <message>
        <source>Tell Deskmate something to remember, or drop a file here to ask about it.</source>
        <translation>告訴 Deskmate 要記住的事，或把檔案拖到這裡來提問。</translation>
    </message>
    <message>
        <source>Incognito chat</source>
        <translation>無痕對話</translation>
    </message>
    <message>
        <source>It can use your memory and documents, but adds nothing. It is gone when you leave it.</source>
        <translation>可以使用你的記憶和文件，但不會留下新內容。離開後對話即消失。</translation>
    </message>
    <message>
        <source>A message was not sent. It is back in the draft of its own chat.</source>
        <translation>有一則訊息未傳送，已退回其所屬對話的草稿。</translation>
    </message>
    <message>
        <source>Its messages were never saved, and will be gone.</source>
        <translation>其中的訊息從未儲存，結束後將會消失。</translation>
    </message>
    <message>
        <source>End this incognito chat?</source>
        <translation>結束無痕對話？</translation>
    </message>
    <message>
        <source>End chat</source>
        <translation>結束對話</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>附加檔案</translation>
    </message>
    <message>
        <source>Write a message first, to see what would be sent with it.</source>
        <translation>請先寫一則訊息，再查看會隨它傳送的內容。</translation>
    </message>
</context>
<context>
    <name>ChatSession</name>
    <message>
        <source>Your message was not sent: while it waited, its model changed to “{name}”, which is remote.</source>
        <translation>訊息未傳送：等待期間，它的模型變成了遠端模型「{name}」。</translation>
    </message>
</context>
<context>
    <name>ChoiceBar</name>
    <message>
        <source>Assistant</source>
        <translation>助理</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>記憶</translation>
    </message>
    <message>
        <source>This chat has the instructions and sources of its project.</source>
        <translation>此對話使用所屬專案的指令和資料。</translation>
    </message>
    <message>
        <source>Incognito chat</source>
        <translation>無痕對話</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>進階</translation>
    </message>
    <message>
        <source>Show token counts</source>
        <translation>顯示 token 數</translation>
    </message>
    <message>
        <source>Show the growth chart</source>
        <translation>顯示增長圖表</translation>
    </message>
    <message>
        <source>How I want to be answered…</source>
        <translation>我希望的回答方式…</translation>
    </message>
    <message>
        <source>Edit assistants…</source>
        <translation>編輯助理…</translation>
    </message>
    <message>
        <source>Change the local model…</source>
        <translation>更換本機模型…</translation>
    </message>
    <message>
        <source>Set up remote models…</source>
        <translation>設定遠端模型…</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Deskmate picks an assistant for each message.</source>
        <translation>Deskmate 會為每則訊息挑選助理。</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>專案</translation>
    </message>
    <message>
        <source>Memory: {kind}</source>
        <translation>記憶：{kind}</translation>
    </message>
    <message>
        <source>Local model</source>
        <translation>本機模型</translation>
    </message>
    <message>
        <source>{model}, on this computer</source>
        <translation>{model}（本機）</translation>
    </message>
    <message>
        <source>{model}, remote at {profile}</source>
        <translation>{model}（遠端：{profile}）</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>選擇模型</translation>
    </message>
</context>
<context>
    <name>CitationCard</name>
    <message>
        <source>“{quote}”</source>
        <translation>「{quote}」</translation>
    </message>
    <message>
        <source>Open {source}</source>
        <translation>開啟 {source}</translation>
    </message>
</context>
<context>
    <name>ColumnLine</name>
    <message>
        <source>Name, such as Total</source>
        <translation>名稱，如「總額」</translation>
    </message>
    <message>
        <source>The column&apos;s name</source>
        <translation>欄位名稱</translation>
    </message>
    <message>
        <source>The column&apos;s kind</source>
        <translation>欄位類型</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>數字</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Yes or no</source>
        <translation>是或否</translation>
    </message>
    <message>
        <source>Choice</source>
        <translation>單選</translation>
    </message>
    <message>
        <source>List</source>
        <translation>清單</translation>
    </message>
    <message>
        <source>Remove this column</source>
        <translation>移除此欄位</translation>
    </message>
    <message>
        <source>The choices, with commas between</source>
        <translation>各個選項，用逗號分隔</translation>
    </message>
    <message>
        <source>What it holds (optional)</source>
        <translation>內容說明（選填）</translation>
    </message>
</context>
<context>
    <name>ComparisonTask</name>
    <message>
        <source>Ask both a question, or leave this empty to compare all</source>
        <translation>向兩者提出一個問題；留空則全面比較</translation>
    </message>
    <message>
        <source>The question to compare them on</source>
        <translation>用於比較的問題</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比較</translation>
    </message>
    <message>
        <source>No answer was found. This comes nearest:</source>
        <translation>找不到答案。最接近的內容是：</translation>
    </message>
    <message>
        <source>No answer was found.</source>
        <translation>找不到答案。</translation>
    </message>
</context>
<context>
    <name>Composer</name>
    <message>
        <source>Message</source>
        <translation>訊息</translation>
    </message>
    <message>
        <source>Write a message, or type @ to name a document</source>
        <translation>輸入訊息，或輸入 @ 指定文件</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>附加檔案</translation>
    </message>
    <message>
        <source>Documents only</source>
        <translation>僅依據文件</translation>
    </message>
    <message>
        <source>Answer from the library alone, and say so when it holds no answer</source>
        <translation>只根據文件庫回答，找不到答案時如實說明</translation>
    </message>
    <message>
        <source>Thorough</source>
        <translation>詳盡</translation>
    </message>
    <message>
        <source>Read more of the documents, and all of a long text. It takes longer</source>
        <translation>閱讀更多文件內容，長文則通讀全文。需時較久</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>傳送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>ConversationList</name>
    <message>
        <source>Search chats</source>
        <translation>搜尋對話</translation>
    </message>
    <message>
        <source>Conversations</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新對話</translation>
    </message>
    <message>
        <source>No chat has these words.</source>
        <translation>沒有包含這些詞的對話。</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>新專案</translation>
    </message>
    <message>
        <source>Your chats will appear here.</source>
        <translation>你的對話會顯示在這裡。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消釘選</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>釘選</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重新命名…</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>移到專案…</translation>
    </message>
    <message>
        <source>Allow remote models</source>
        <translation>允許使用遠端模型</translation>
    </message>
    <message>
        <source>Mark local-only</source>
        <translation>設為僅限本機</translation>
    </message>
    <message>
        <source>Show summary</source>
        <translation>查看摘要</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>匯出…</translation>
    </message>
    <message>
        <source>Take out of the archive</source>
        <translation>取消封存</translation>
    </message>
    <message>
        <source>Put in the archive</source>
        <translation>封存</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>刪除…</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>專案</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>新專案…</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>不屬於任何專案</translation>
    </message>
    <message>
        <source>Rename this chat</source>
        <translation>重新命名此對話</translation>
    </message>
    <message>
        <source>Markdown, for reading (*.md)</source>
        <translation>Markdown，用於閱讀 (*.md)</translation>
    </message>
    <message>
        <source>JSON Lines, for importing (*.jsonl)</source>
        <translation>JSON Lines，用於匯入 (*.jsonl)</translation>
    </message>
    <message>
        <source>Export this chat</source>
        <translation>匯出此對話</translation>
    </message>
</context>
<context>
    <name>CorrectForm</name>
    <message>
        <source>The fact, as a sentence</source>
        <translation>用一句話寫出這個事實</translation>
    </message>
    <message>
        <source>You said: {quote}</source>
        <translation>你說過：{quote}</translation>
    </message>
    <message>
        <source>Correct this fact</source>
        <translation>更正這項事實</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
    </message>
</context>
<context>
    <name>DataSection</name>
    <message>
        <source>Each has its own conversations, memory and documents. Nothing crosses between them.</source>
        <translation>每個空間都有各自的對話、記憶和文件，彼此互不相通。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>資料</translation>
    </message>
    <message>
        <source>All of it is kept in one folder on this computer.</source>
        <translation>所有資料都儲存在本機的一個資料夾中。</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空間</translation>
    </message>
    <message>
        <source>Import and export</source>
        <translation>匯入和匯出</translation>
    </message>
    <message>
        <source>Memory in a reply</source>
        <translation>回覆所用的記憶</translation>
    </message>
    <message>
        <source>A token is about a short word. Fewer make replies faster.</source>
        <translation>一個 token 大約相當於一個字或短詞。用得越少，回覆越快。</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>儲存空間</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>備份</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>匯出…</translation>
    </message>
    <message>
        <source>Export conversations</source>
        <translation>匯出對話</translation>
    </message>
    <message>
        <source>Kind of memory</source>
        <translation>記憶模式</translation>
    </message>
    <message>
        <source>A conversation can choose another.</source>
        <translation>每段對話可以另行選擇。</translation>
    </message>
    <message>
        <source>Tokens of recent messages kept word for word</source>
        <translation>原樣保留的最近訊息 token 數</translation>
    </message>
    <message>
        <source>Turns in “Last few turns”</source>
        <translation>「最近幾輪」的輪數</translation>
    </message>
    <message>
        <source>Longest reply, in tokens</source>
        <translation>回覆長度上限（token）</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>開啟資料夾</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>檢查</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修復</translation>
    </message>
    <message>
        <source>Check the data</source>
        <translation>檢查資料</translation>
    </message>
    <message>
        <source>Faults found: {count}. Repair them, or restore a backup.</source>
        <translation>發現 {count} 處問題。請修復，或還原備份。</translation>
    </message>
    <message>
        <source>Looks for damage in the database and indexes.</source>
        <translation>檢查資料庫和索引是否損毀。</translation>
    </message>
    <message>
        <source>One is made each day. What you forget or delete goes from those in this folder too.</source>
        <translation>每天自動備份一次。你遺忘或刪除的內容也會從此資料夾的備份中刪除。</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>進階</translation>
    </message>
    <message>
        <source>All conversations in this space, with local-only marks and your edits to memory.</source>
        <translation>此空間中的所有對話，連同「僅限本機」標記和你對記憶的修改。</translation>
    </message>
    <message>
        <source>Tokens for memory</source>
        <translation>用於記憶的 token 數</translation>
    </message>
    <message>
        <source>Tokens for documents (0 follows the model)</source>
        <translation>用於文件的 token 數（0 表示隨模型而定）</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>再試一次</translation>
    </message>
    <message>
        <source>Background work</source>
        <translation>背景工作</translation>
    </message>
    <message>
        <source>Data folder</source>
        <translation>資料存放位置</translation>
    </message>
    <message>
        <source>Jobs that failed and were set aside: {count}</source>
        <translation>{count} 個工作失敗，已擱置</translation>
    </message>
    <message>
        <source>Nothing has failed.</source>
        <translation>沒有失敗的工作。</translation>
    </message>
    <message>
        <source>Deskmate, to import again (*.jsonl)</source>
        <translation>Deskmate，用於再次匯入 (*.jsonl)</translation>
    </message>
    <message>
        <source>Markdown, to read (*.md)</source>
        <translation>Markdown，用於閱讀 (*.md)</translation>
    </message>
    <message>
        <source>LangChain (*.json)</source>
        <translation>LangChain (*.json)</translation>
    </message>
    <message>
        <source>Messages written to {file}: {count}</source>
        <translation>已將 {count} 則訊息寫入 {file}</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在匯出…</translation>
    </message>
    <message>
        <source>All is sound.</source>
        <translation>一切正常。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在檢查…</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Discard your changes?</source>
        <translation>放棄變更？</translation>
    </message>
    <message>
        <source>They have not been saved.</source>
        <translation>這些變更尚未儲存。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放棄</translation>
    </message>
    <message>
        <source>Keep editing</source>
        <translation>繼續編輯</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>關閉</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>確定</translation>
    </message>
</context>
<context>
    <name>Dictation</name>
    <message>
        <source>Dictate</source>
        <translation>聽寫</translation>
    </message>
    <message>
        <source>Start or end dictation ({keys}). Esc discards it</source>
        <translation>開始或結束聽寫（{keys}）。按 Esc 放棄</translation>
    </message>
    <message>
        <source>Writing it down…</source>
        <translation>正在轉為文字…</translation>
    </message>
    <message>
        <source>Listening… {time}</source>
        <translation>正在聽… {time}</translation>
    </message>
    <message>
        <source>The microphone gave no sound. It may be muted, or Deskmate may not be allowed to use it.</source>
        <translation>麥克風沒有聲音。它可能被靜音了，或者 Deskmate 沒有使用它的權限。</translation>
    </message>
    <message>
        <source>No speech was heard.</source>
        <translation>沒有聽到說話聲。</translation>
    </message>
</context>
<context>
    <name>Doctor</name>
    <message>
        <source>Trying the models…</source>
        <translation>正在測試模型…</translation>
    </message>
    <message>
        <source>Test this computer</source>
        <translation>測試本機</translation>
    </message>
    <message>
        <source>Shows where each model runs, and how fast. Nothing is downloaded.</source>
        <translation>顯示各模型在哪裡執行、速度如何。不會下載任何內容。</translation>
    </message>
    <message>
        <source>Run the test</source>
        <translation>開始測試</translation>
    </message>
    <message>
        <source>{name} ({backend}), {free} of {total} free</source>
        <translation>{name}（{backend}），可用 {free}，共 {total}</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系統</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>處理器</translation>
    </message>
    <message>
        <source>Threads for models: {count}</source>
        <translation>模型使用 {count} 個執行緒</translation>
    </message>
    <message>
        <source>Memory (RAM)</source>
        <translation>記憶體</translation>
    </message>
    <message>
        <source>Graphics card</source>
        <translation>顯示卡</translation>
    </message>
    <message>
        <source>None that Deskmate can use</source>
        <translation>沒有 Deskmate 可用的顯示卡</translation>
    </message>
    <message>
        <source>Models folder</source>
        <translation>模型資料夾</translation>
    </message>
    <message>
        <source>Not downloaded.</source>
        <translation>尚未下載。</translation>
    </message>
    <message>
        <source>Runs {layers} of {all} layers on {device}.</source>
        <translation>在 {device} 上執行 {layers} 層，共 {all} 層。</translation>
    </message>
    <message>
        <source>Runs on {device}.</source>
        <translation>在 {device} 上執行。</translation>
    </message>
    <message>
        <source>Reads {reading} and writes {writing} tokens a second.</source>
        <translation>每秒讀取 {reading} 個 token，產生 {writing} 個 token。</translation>
    </message>
</context>
<context>
    <name>DocumentChooser</name>
    <message>
        <source>Add sources</source>
        <translation>新增資料</translation>
    </message>
    <message>
        <source>Filter by name</source>
        <translation>依名稱篩選</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>新增</translation>
    </message>
</context>
<context>
    <name>DocumentViewer</name>
    <message>
        <source>There is no text here.</source>
        <translation>這裡沒有文字。</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一頁</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一頁</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>縮小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>開啟所在資料夾</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>關閉</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>Show the text that Deskmate read on this page</source>
        <translation>顯示 Deskmate 從此頁讀取到的文字</translation>
    </message>
    <message>
        <source>Find in this document</source>
        <translation>在此文件中尋找</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在開啟…</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>頁碼</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>The file has changed. This is its text as Deskmate last read it.</source>
        <translation>檔案已變更。這是 Deskmate 上次讀取到的文字。</translation>
    </message>
    <message>
        <source>The file was moved or deleted, or its drive is away. This is the text that was kept.</source>
        <translation>檔案已被移動或刪除，或所在磁碟未連線。這是之前儲存的文字。</translation>
    </message>
    <message>
        <source>This document has not been read yet. The Library says why.</source>
        <translation>此文件尚未讀取。可在文件庫中查看原因。</translation>
    </message>
    <message>
        <source>This document is no longer in the library.</source>
        <translation>此文件已不在文件庫中。</translation>
    </message>
    <message>
        <source>This is a mailbox. Search the Library or ask a question to see its messages.</source>
        <translation>這是一個信箱。在資料庫中搜尋或提問，即可看到其中的郵件。</translation>
    </message>
    <message>
        <source>The file has moved to {path}.</source>
        <translation>檔案已移至 {path}。</translation>
    </message>
    <message>
        <source>Only the quote is left.</source>
        <translation>只剩下引文。</translation>
    </message>
    <message>
        <source>The document no longer has these words: “{quote}”</source>
        <translation>文件中已沒有這段文字：「{quote}」</translation>
    </message>
    <message>
        <source>It is locked, and Deskmate keeps no password.</source>
        <translation>檔案已加密，而 Deskmate 不儲存密碼。</translation>
    </message>
    <message>
        <source>The page cannot be shown, so this is its text. {cause}</source>
        <translation>無法顯示此頁，以下是它的文字。{cause}</translation>
    </message>
    <message>
        <source>of {count:,}</source>
        <translation>/ {count:,}</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>找不到</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>在瀏覽器中開啟</translation>
    </message>
    <message>
        <source>The folder {path} cannot be opened.</source>
        <translation>無法開啟資料夾 {path}。</translation>
    </message>
</context>
<context>
    <name>Editor</name>
    <message>
        <source>Saving…</source>
        <translation>正在儲存…</translation>
    </message>
</context>
<context>
    <name>EntryList</name>
    <message>
        <source>Documents</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>EntryModel</name>
    <message>
        <source>Partly read</source>
        <translation>已讀取部分</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就緒</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Needs a password</source>
        <translation>需要密碼</translation>
    </message>
    <message>
        <source>Watched · Documents: {count:,}</source>
        <translation>監看中 · {count:,} 份文件</translation>
    </message>
    <message>
        <source>Messages: {count:,}</source>
        <translation>郵件：{count:,}</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>找不到</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>無法讀取</translation>
    </message>
    <message>
        <source>{state} · Messages: {count:,}</source>
        <translation>{state} · 郵件：{count:,}</translation>
    </message>
    <message>
        <source>Local only · {state}</source>
        <translation>僅限本機 · {state}</translation>
    </message>
</context>
<context>
    <name>ExampleFields</name>
    <message>
        <source>A message</source>
        <translation>一則訊息</translation>
    </message>
    <message>
        <source>The reply that you would like</source>
        <translation>你想要的回覆</translation>
    </message>
    <message>
        <source>Remove this example</source>
        <translation>移除這個範例</translation>
    </message>
</context>
<context>
    <name>FactRow</name>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>More about this fact</source>
        <translation>此事實的更多動作</translation>
    </message>
    <message>
        <source>{since} to {until}</source>
        <translation>{since}至{until}</translation>
    </message>
    <message>
        <source>Since {since}</source>
        <translation>自{since}起</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Stays on this computer</source>
        <translation>只留在本機</translation>
    </message>
    <message>
        <source>More times you said it: {count:,}</source>
        <translation>你還提到過 {count:,} 次</translation>
    </message>
    <message>
        <source>Show the message</source>
        <translation>查看訊息</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>Result</source>
        <translation>結果</translation>
    </message>
</context>
<context>
    <name>Fold</name>
    <message>
        <source>Reasoning</source>
        <translation>思考過程</translation>
    </message>
    <message>
        <source>Tool steps: {count}</source>
        <translation>{count} 個工具步驟</translation>
    </message>
    <message>
        <source>{number}. Used {tool}</source>
        <translation>{number}. 已使用「{tool}」</translation>
    </message>
    <message>
        <source>{number}. {tool} failed</source>
        <translation>{number}. 「{tool}」失敗</translation>
    </message>
    <message>
        <source>{number}. {tool} was not allowed</source>
        <translation>{number}. 「{tool}」未獲允許</translation>
    </message>
</context>
<context>
    <name>Footer</name>
    <message>
        <source>Preview</source>
        <translation>預覽</translation>
    </message>
    <message>
        <source>See exactly what would be sent</source>
        <translation>查看將要傳送的確切內容</translation>
    </message>
    <message>
        <source>Incognito · {destination}</source>
        <translation>無痕 · {destination}</translation>
    </message>
    <message>
        <source>In this conversation, models have read {read:,} tokens and written {written:,}.</source>
        <translation>在此對話中，模型已讀取 {read:,} 個 token，產生 {written:,} 個。</translation>
    </message>
    <message>
        <source>Leaves this computer for “{profile}”</source>
        <translation>將從本機傳送至「{profile}」</translation>
    </message>
    <message>
        <source>Local-only: never leaves this computer</source>
        <translation>僅限本機：絕不離開本機</translation>
    </message>
    <message>
        <source>Offline: nothing is sent to “{profile}”</source>
        <translation>離線：不會向「{profile}」傳送任何內容</translation>
    </message>
    <message>
        <source>Offline: stays on this computer</source>
        <translation>離線：只留在本機</translation>
    </message>
    <message>
        <source>Answered here, then read by your server “{profile}”</source>
        <translation>在本機回答，隨後由你的伺服器「{profile}」讀取</translation>
    </message>
    <message>
        <source>Stays on this computer</source>
        <translation>只留在本機</translation>
    </message>
</context>
<context>
    <name>ForgetForm</name>
    <message>
        <source>What will go</source>
        <translation>將被清除的內容</translation>
    </message>
    <message>
        <source>What will still hold it</source>
        <translation>仍會留有它的位置</translation>
    </message>
    <message>
        <source>Nothing in memory holds this.</source>
        <translation>記憶中沒有這項內容。</translation>
    </message>
    <message>
        <source>All of this will be erased for good. Messages: {messages:,}. Facts: {facts:,}.</source>
        <translation>以下內容將被永久清除：{messages:,} 則訊息，{facts:,} 項事實。</translation>
    </message>
    <message>
        <source>These will still hold it.</source>
        <translation>以下各處仍會留有這項內容。</translation>
    </message>
    <message>
        <source>Forget this?</source>
        <translation>遺忘這項內容？</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>遺忘</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>Card</source>
        <translation>卡片</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事實</translation>
    </message>
    <message>
        <source>Keep the facts that were learned from it</source>
        <translation>保留從中學到的事實</translation>
    </message>
    <message>
        <source>Remove only the fact, and keep the messages</source>
        <translation>只移除這項事實，保留訊息</translation>
    </message>
    <message>
        <source>Delete this chat?</source>
        <translation>刪除這個對話？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>刪除</translation>
    </message>
    <message>
        <source>The facts stay as they read here. All else is erased for good. Messages: {messages:,}.</source>
        <translation>事實按這裡顯示的文字保留，其餘內容將被永久清除。訊息：{messages:,} 則。</translation>
    </message>
    <message>
        <source>This fact stays</source>
        <translation>保留這個事實</translation>
    </message>
    <message>
        <source>Written again from what remains</source>
        <translation>將根據剩餘內容重寫</translation>
    </message>
    <message>
        <source>Summaries: {count:,}</source>
        <translation>{count:,} 份摘要</translation>
    </message>
    <message>
        <source>Summaries of documents: {count:,}</source>
        <translation>文件摘要：{count:,}</translation>
    </message>
    <message>
        <source>No longer kept</source>
        <translation>不再保留</translation>
    </message>
    <message>
        <source>Titles: {count:,}</source>
        <translation>{count:,} 個標題</translation>
    </message>
    <message>
        <source>Projects: {count:,}</source>
        <translation>專案：{count:,} 個</translation>
    </message>
    <message>
        <source>Records of what a reply was given: {count:,}</source>
        <translation>{count:,} 筆回覆依據紀錄</translation>
    </message>
    <message>
        <source>Cleared of it</source>
        <translation>將從中清除這項內容</translation>
    </message>
    <message>
        <source>Unfinished workflow runs: {count:,}</source>
        <translation>未完成的工作流程執行：{count:,}</translation>
    </message>
    <message>
        <source>They must start again</source>
        <translation>需要重新開始</translation>
    </message>
    <message>
        <source>An export in {folder}</source>
        <translation>{folder} 中的匯出檔案</translation>
    </message>
    <message>
        <source>A backup. Delete it under Settings, Data.</source>
        <translation>一份備份。可在「設定」的「資料」中刪除。</translation>
    </message>
    <message>
        <source>The word is no name here. To erase this too, forget the word.</source>
        <translation>這個詞在此處不是名字。如需一併清除，請遺忘這個詞。</translation>
    </message>
    <message>
        <source>A document in the library: {path}</source>
        <translation>文件庫中的文件：{path}</translation>
    </message>
</context>
<context>
    <name>FormFields</name>
    <message>
        <source>Chef</source>
        <translation>廚師</translation>
    </message>
    <message>
        <source>Suggests recipes and answers questions about cooking.</source>
        <translation>推薦食譜，回答烹飪問題。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You are a cook. Every dish must be vegetarian.</source>
        <translation>你是一位廚師。每道菜都必須是素食。</translation>
    </message>
    <message>
        <source>Instructions for messages in Chinese</source>
        <translation>用於中文訊息的指令</translation>
    </message>
    <message>
        <source>Also follow “How I want to be answered”</source>
        <translation>同時遵循「我希望的回答方式」</translation>
    </message>
    <message>
        <source>“Automatic” may pick it</source>
        <translation>允許「自動」選用它</translation>
    </message>
    <message>
        <source>Typical messages, one a line, to help “Automatic”</source>
        <translation>典型的訊息，每行一則，供「自動」參考</translation>
    </message>
    <message>
        <source>As the chat chooses</source>
        <translation>依照對話的選擇</translation>
    </message>
    <message>
        <source>Use them where they help</source>
        <translation>有幫助時使用</translation>
    </message>
    <message>
        <source>Documents only</source>
        <translation>僅依據文件</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>從不使用</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>在本機</translation>
    </message>
    <message>
        <source>Add an example</source>
        <translation>新增範例</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名稱</translation>
    </message>
    <message>
        <source>What it is for</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>記憶</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>範例</translation>
    </message>
</context>
<context>
    <name>GraphView</name>
    <message>
        <source>Show everything</source>
        <translation>全部顯示</translation>
    </message>
    <message>
        <source>Show its neighbours</source>
        <translation>顯示相鄰項</translation>
    </message>
    <message>
        <source>Open card</source>
        <translation>開啟卡片</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>縮小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Fit to the window</source>
        <translation>符合視窗大小</translation>
    </message>
    <message>
        <source>Drag to move and scroll to zoom. Arrow keys choose, and Enter shows the neighbours.</source>
        <translation>拖曳可平移，捲動可縮放。用方向鍵選擇，按 Enter 顯示相鄰項。</translation>
    </message>
    <message>
        <source>{shown:,} of {all:,} shown</source>
        <translation>顯示 {shown:,} 項，共 {all:,} 項</translation>
    </message>
</context>
<context>
    <name>GridSheet</name>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Previous marked row</source>
        <translation>上一個標記的列</translation>
    </message>
    <message>
        <source>Next marked row</source>
        <translation>下一個標記的列</translation>
    </message>
    <message>
        <source>Rows marked: {marked:,} of {count:,}</source>
        <translation>共 {count:,} 列，已標記 {marked:,} 列</translation>
    </message>
    <message>
        <source>Rows: {count:,}</source>
        <translation>共 {count:,} 列</translation>
    </message>
</context>
<context>
    <name>Growth</name>
    <message>
        <source>Compare memory presets</source>
        <translation>比較記憶模式</translation>
    </message>
    <message>
        <source>Its prompts took {used:,} tokens. With the whole conversation in each, they would take {all:,}.</source>
        <translation>此對話的提示詞用了 {used:,} 個 token。如果每次都帶上整段對話，則需要 {all:,} 個。</translation>
    </message>
    <message>
        <source>Its prompts took {used:,} tokens.</source>
        <translation>此對話的提示詞用了 {used:,} 個 token。</translation>
    </message>
    <message>
        <source>Replaying the conversation…</source>
        <translation>正在重演對話…</translation>
    </message>
    <message>
        <source>Up to {count} turns. Summaries and recall are estimated.</source>
        <translation>最多 {count} 輪。摘要和回憶部分為估算值。</translation>
    </message>
</context>
<context>
    <name>Importer</name>
    <message>
        <source>Choose a file…</source>
        <translation>選擇檔案…</translation>
    </message>
    <message>
        <source>Import a chat history</source>
        <translation>匯入聊天紀錄</translation>
    </message>
    <message>
        <source>The export from ChatGPT, Claude, LangChain or Deskmate, as a ZIP or JSON file.</source>
        <translation>從 ChatGPT、Claude、LangChain 或 Deskmate 匯出的 ZIP 或 JSON 檔案。</translation>
    </message>
    <message>
        <source>Chat histories (*.zip *.json *.jsonl)</source>
        <translation>聊天紀錄 (*.zip *.json *.jsonl)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有檔案 (*)</translation>
    </message>
    <message>
        <source>Making the messages searchable…</source>
        <translation>正在為訊息建立索引…</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>正在匯入…</translation>
    </message>
    <message>
        <source>Parts that could not be read: {count}</source>
        <translation>有 {count} 處無法讀取</translation>
    </message>
    <message>
        <source>New messages imported: {count}</source>
        <translation>已匯入 {count} 則新訊息</translation>
    </message>
    <message>
        <source>The file holds no new messages.</source>
        <translation>檔案中沒有新訊息。</translation>
    </message>
</context>
<context>
    <name>Intake</name>
    <message>
        <source>Pause</source>
        <translation>暫停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Add files</source>
        <translation>新增檔案</translation>
    </message>
    <message>
        <source>Add a folder to watch</source>
        <translation>新增要監看的資料夾</translation>
    </message>
    <message>
        <source>The address of the web page to fetch</source>
        <translation>要擷取的網址</translation>
    </message>
    <message>
        <source>That password did not open {name}. Try another.</source>
        <translation>此密碼無法開啟 {name}。請換一個再試。</translation>
    </message>
    <message>
        <source>Password for {name}</source>
        <translation>{name} 的密碼</translation>
    </message>
    <message>
        <source>Read again in this encoding, such as gbk, big5, cp1252 or auto</source>
        <translation>以指定編碼重新讀取，例如 big5、gbk、cp1252 或 auto</translation>
    </message>
    <message>
        <source>Looking for files</source>
        <translation>正在尋找檔案</translation>
    </message>
    <message>
        <source>Files skipped: {count:,}. {name}: {reason}</source>
        <translation>已略過 {count:,} 個檔案。{name}：{reason}</translation>
    </message>
    <message>
        <source>There were no files to add.</source>
        <translation>沒有可新增的檔案。</translation>
    </message>
    <message>
        <source>Indexing is paused.</source>
        <translation>已暫停建立索引。</translation>
    </message>
    <message>
        <source>Transcribing {name}</source>
        <translation>正在轉寫 {name}</translation>
    </message>
    <message>
        <source>Reading files</source>
        <translation>正在讀取檔案</translation>
    </message>
    <message>
        <source>Passages still to be prepared for search by meaning: {count:,}</source>
        <translation>還有 {count:,} 個段落等待建立語意索引</translation>
    </message>
</context>
<context>
    <name>Launch</name>
    <message>
        <source>Deskmate cannot start</source>
        <translation>Deskmate 無法啟動</translation>
    </message>
</context>
<context>
    <name>LearnedNote</name>
    <message>
        <source>Show in Memory</source>
        <translation>在記憶中查看</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>復原</translation>
    </message>
    <message>
        <source>Remembered: {facts}</source>
        <translation>已記住：{facts}</translation>
    </message>
</context>
<context>
    <name>LibraryPage</name>
    <message>
        <source>Filter by name, or press Enter to search the text</source>
        <translation>依名稱篩選，或按 Enter 搜尋全文</translation>
    </message>
    <message>
        <source>Search the library</source>
        <translation>搜尋文件庫</translation>
    </message>
    <message>
        <source>What to list</source>
        <translation>顯示內容</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>資料夾</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Files…</source>
        <translation>檔案…</translation>
    </message>
    <message>
        <source>A folder to watch…</source>
        <translation>要監看的資料夾…</translation>
    </message>
    <message>
        <source>A web page…</source>
        <translation>網頁…</translation>
    </message>
    <message>
        <source>Last result</source>
        <translation>上次的結果</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>放棄…</translation>
    </message>
    <message>
        <source>Drop files or folders on this window, or press Add. Then ask about them in a chat.</source>
        <translation>把檔案或資料夾拖到此視窗，或點選「新增」，然後就能在對話中提問。</translation>
    </message>
    <message>
        <source>Add a folder, and Deskmate follows its new, changed and deleted files.</source>
        <translation>加入資料夾後，Deskmate 會追蹤其中新增、修改和刪除的檔案。</translation>
    </message>
    <message>
        <source>No documents yet</source>
        <translation>還沒有文件</translation>
    </message>
    <message>
        <source>No watched folders</source>
        <translation>沒有監看中的資料夾</translation>
    </message>
    <message>
        <source>No name matches</source>
        <translation>沒有相符的名稱</translation>
    </message>
    <message>
        <source>Press Enter to search the text.</source>
        <translation>按 Enter 搜尋全文。</translation>
    </message>
    <message>
        <source>Deskmate answers from these files, and shows the words it used.</source>
        <translation>Deskmate 根據這些檔案回答，並給出所引用的原文。</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>文件庫</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>有問題</translation>
    </message>
    <message>
        <source>The workflow “{name}” did not finish.</source>
        <translation>工作流程「{name}」尚未完成。</translation>
    </message>
    <message>
        <source>Deskmate is still working on the last selection. Starting this stops that.</source>
        <translation>Deskmate 仍在處理上次選擇的內容。開始新工作會將其停止。</translation>
    </message>
    <message>
        <source>Stop the earlier work?</source>
        <translation>停止之前的工作？</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Outputs that are already made and will go: {count:,}.</source>
        <translation>已產生的 {count:,} 項結果將被刪除。</translation>
    </message>
    <message>
        <source>Discard the unfinished run?</source>
        <translation>放棄未完成的工作？</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放棄</translation>
    </message>
</context>
<context>
    <name>Lines</name>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>MMM yyyy</source>
        <translation>yyyy年M月</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>專案</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>封存</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新對話</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已釘選</translation>
    </message>
    <message>
        <source>Local-only</source>
        <translation>僅限本機</translation>
    </message>
</context>
<context>
    <name>LiveReply</name>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
    <message>
        <source>Using {tool}…</source>
        <translation>正在使用「{tool}」…</translation>
    </message>
    <message>
        <source>Working on: {tasks}</source>
        <translation>正在處理：{tasks}</translation>
    </message>
    <message>
        <source>Reading {what}…</source>
        <translation>正在讀取 {what}…</translation>
    </message>
    <message>
        <source>{assistant} is answering…</source>
        <translation>「{assistant}」正在回答…</translation>
    </message>
    <message>
        <source>Thinking…</source>
        <translation>正在思考…</translation>
    </message>
</context>
<context>
    <name>MarkdownView</name>
    <message>
        <source>Copy table</source>
        <translation>複製表格</translation>
    </message>
    <message>
        <source>Copy code</source>
        <translation>複製程式碼</translation>
    </message>
    <message>
        <source>Quotes</source>
        <translation>引文</translation>
    </message>
</context>
<context>
    <name>Memory</name>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>Planned for {when}</source>
        <translation>計畫於 {when}</translation>
    </message>
    <message>
        <source>Kept from a deleted chat</source>
        <translation>保留自已刪除的對話</translation>
    </message>
    <message>
        <source>Corrected by you</source>
        <translation>你更正過</translation>
    </message>
    <message>
        <source>Added by you</source>
        <translation>由你新增</translation>
    </message>
    <message>
        <source>“{quote}”</source>
        <translation>「{quote}」</translation>
    </message>
    <message>
        <source>Your {role}</source>
        <translation>你的{role}</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
</context>
<context>
    <name>MemoryPage</name>
    <message>
        <source>People and things</source>
        <translation>人和事物</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>時間軸</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>關係圖</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Token growth</source>
        <translation>Token 成長</translation>
    </message>
    <message>
        <source>Search memory</source>
        <translation>搜尋記憶</translation>
    </message>
    <message>
        <source>Add a fact</source>
        <translation>新增事實</translation>
    </message>
    <message>
        <source>More about memory</source>
        <translation>記憶的更多動作</translation>
    </message>
    <message>
        <source>Views of memory</source>
        <translation>記憶檢視</translation>
    </message>
    <message>
        <source>Tell Deskmate about yourself in a chat, or add a fact. What it learns will appear here.</source>
        <translation>在對話中向 Deskmate 介紹自己，或新增一項事實。它記住的內容會顯示在這裡。</translation>
    </message>
    <message>
        <source>Nothing remembered yet</source>
        <translation>還沒有任何記憶</translation>
    </message>
    <message>
        <source>No fact matches</source>
        <translation>沒有相符的事實</translation>
    </message>
    <message>
        <source>Try a name, or fewer words.</source>
        <translation>試試輸入名稱，或少用幾個詞。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Learning is paused. No facts are taken from what you say meanwhile.</source>
        <translation>學習已暫停。在此期間，不會從你說的話中擷取事實。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>記憶</translation>
    </message>
    <message>
        <source>That fact is no longer in memory.</source>
        <translation>這項事實已不在記憶中。</translation>
    </message>
    <message>
        <source>Pause learning</source>
        <translation>暫停學習</translation>
    </message>
    <message>
        <source>Resume learning</source>
        <translation>繼續學習</translation>
    </message>
    <message>
        <source>Read all messages again…</source>
        <translation>重新讀取所有訊息…</translation>
    </message>
    <message>
        <source>Export as JSON…</source>
        <translation>匯出為 JSON…</translation>
    </message>
    <message>
        <source>Export as GraphML…</source>
        <translation>匯出為 GraphML…</translation>
    </message>
    <message>
        <source>Forget some words…</source>
        <translation>遺忘指定文字…</translation>
    </message>
    <message>
        <source>Forget every message that holds these words</source>
        <translation>遺忘所有包含這些文字的訊息</translation>
    </message>
    <message>
        <source>Read all messages again?</source>
        <translation>重新讀取所有訊息？</translation>
    </message>
    <message>
        <source>This helps after a change to a better model. It runs in idle time, and your own changes stay.</source>
        <translation>換用更好的模型後，這樣做會有幫助。此動作在閒置時進行，你所做的修改會保留。</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新讀取</translation>
    </message>
    <message>
        <source>Messages that will be read again: {count:,}</source>
        <translation>將重新讀取 {count:,} 則訊息</translation>
    </message>
    <message>
        <source>Export facts</source>
        <translation>匯出事實</translation>
    </message>
    <message>
        <source>Facts exported: {count:,}</source>
        <translation>已匯出 {count:,} 項事實</translation>
    </message>
</context>
<context>
    <name>Mentions</name>
    <message>
        <source>Documents</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>MergeForm</name>
    <message>
        <source>Search</source>
        <translation>搜尋</translation>
    </message>
    <message>
        <source>People and things</source>
        <translation>人和事物</translation>
    </message>
    <message>
        <source>Choose who or what is the same as {name}. Their names and facts will be on one card.</source>
        <translation>選擇與「{name}」相同的人或事物。兩者的名稱和事實將合併到一張卡片上。</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合併</translation>
    </message>
</context>
<context>
    <name>MessageView</name>
    <message>
        <source>Copy</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Forget this message…</source>
        <translation>遺忘這則訊息…</translation>
    </message>
</context>
<context>
    <name>ModelItem</name>
    <message>
        <source>Recommended for this computer</source>
        <translation>推薦用於本機</translation>
    </message>
    <message>
        <source>The file is no longer there.</source>
        <translation>檔案已不存在。</translation>
    </message>
    <message>
        <source>Too large for this computer&apos;s memory.</source>
        <translation>本機記憶體不足以執行此模型。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Cancel download</source>
        <translation>取消下載</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下載</translation>
    </message>
    <message>
        <source>Check the files</source>
        <translation>檢查檔案</translation>
    </message>
    <message>
        <source>Download again</source>
        <translation>重新下載</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>All messages and documents will be indexed again, in the background.</source>
        <translation>將在背景為所有訊息和文件重新建立索引。</translation>
    </message>
    <message>
        <source>Change the search model?</source>
        <translation>更換搜尋模型？</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更換</translation>
    </message>
    <message>
        <source>Downloading…</source>
        <translation>正在下載…</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在準備…</translation>
    </message>
    <message>
        <source>Checking the files…</source>
        <translation>正在檢查檔案…</translation>
    </message>
    <message>
        <source>This copy is damaged: {faults}. Choose “Download again” in its menu, or install its pack.</source>
        <translation>此副本已損毀：{faults}。請在它的選單中選擇「重新下載」，或安裝它的模型包。</translation>
    </message>
    <message>
        <source>This frees {size}. You can install it again later.</source>
        <translation>將釋放 {size} 的空間。之後可以重新安裝。</translation>
    </message>
    <message>
        <source>The files are sound.</source>
        <translation>檔案完好。</translation>
    </message>
    <message>
        <source>This model has no checksums to compare its files with.</source>
        <translation>此模型沒有可用於核對檔案的檢查碼。</translation>
    </message>
    <message>
        <source>It leaves this list. Your file is not touched.</source>
        <translation>只會從此清單中移除，不會改動你的檔案。</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除「{name}」？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>Models</name>
    <message>
        <source>Chat model</source>
        <translation>對話模型</translation>
    </message>
    <message>
        <source>Search model</source>
        <translation>搜尋模型</translation>
    </message>
    <message>
        <source>Ranking model</source>
        <translation>排序模型</translation>
    </message>
    <message>
        <source>Speech model</source>
        <translation>語音模型</translation>
    </message>
    <message>
        <source>Writes the replies.</source>
        <translation>負責產生回覆。</translation>
    </message>
    <message>
        <source>Finds messages and passages by their meaning.</source>
        <translation>依語意尋找訊息和段落。</translation>
    </message>
    <message>
        <source>Picks the passages that answer a question.</source>
        <translation>挑出能回答問題的段落。</translation>
    </message>
    <message>
        <source>Hears recordings and dictation. Fetched when first needed.</source>
        <translation>轉寫錄音和聽寫。首次需要時才下載。</translation>
    </message>
    <message>
        <source>English only</source>
        <translation>僅英文</translation>
    </message>
    <message>
        <source>English and Chinese</source>
        <translation>中文和英文</translation>
    </message>
    <message>
        <source>{done} of {total} downloaded</source>
        <translation>已下載 {done}，共 {total}</translation>
    </message>
    <message>
        <source>{download}, and {size} once converted</source>
        <translation>{download}，轉換後為 {size}</translation>
    </message>
    <message>
        <source>Stands in until {name} can be downloaded.</source>
        <translation>在能夠下載 {name} 之前暫時使用。</translation>
    </message>
    <message>
        <source>Model files (*.gguf)</source>
        <translation>模型檔案 (*.gguf)</translation>
    </message>
</context>
<context>
    <name>ModelsSection</name>
    <message>
        <source>Add</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Graphics card if possible</source>
        <translation>優先使用顯示卡</translation>
    </message>
    <message>
        <source>Processor only</source>
        <translation>僅使用處理器</translation>
    </message>
    <message>
        <source>On a graphics card only</source>
        <translation>僅在顯示卡上</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>一律</translation>
    </message>
    <message>
        <source>Helps with hard questions, and can take minutes on a processor.</source>
        <translation>有助於回答難題，但在處理器上可能需要幾分鐘。</translation>
    </message>
    <message>
        <source>Open Privacy</source>
        <translation>開啟隱私權設定</translation>
    </message>
    <message>
        <source>Deskmate is offline</source>
        <translation>Deskmate 處於離線模式</translation>
    </message>
    <message>
        <source>Nothing can be downloaded.</source>
        <translation>無法下載任何內容。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>With no network</source>
        <translation>沒有網路時</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>硬體</translation>
    </message>
    <message>
        <source>Run models on</source>
        <translation>模型執行方式</translation>
    </message>
    <message>
        <source>Reason before replying</source>
        <translation>回覆前先推理</translation>
    </message>
    <message>
        <source>Unload idle models</source>
        <translation>釋放閒置模型</translation>
    </message>
    <message>
        <source>Frees memory. The next reply starts later.</source>
        <translation>可節省記憶體，但下一次回覆會稍慢開始。</translation>
    </message>
    <message>
        <source>After {count} minutes</source>
        <translation>{count} 分鐘後</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>永不</translation>
    </message>
    <message>
        <source>Four models work together, all on this computer.</source>
        <translation>四個模型協同運作，全部在本機執行。</translation>
    </message>
    <message>
        <source>A GGUF file on this computer…</source>
        <translation>本機上的 GGUF 檔案…</translation>
    </message>
    <message>
        <source>A folder on this computer…</source>
        <translation>本機上的資料夾…</translation>
    </message>
    <message>
        <source>From Hugging Face…</source>
        <translation>從 Hugging Face 新增…</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>選擇模型</translation>
    </message>
    <message>
        <source>The model&apos;s name on Hugging Face, as owner/name</source>
        <translation>模型在 Hugging Face 上的名稱，格式為 owner/name</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在準備…</translation>
    </message>
    <message>
        <source>Downloading…</source>
        <translation>正在下載…</translation>
    </message>
</context>
<context>
    <name>ModelsStep</name>
    <message>
        <source>Ready</source>
        <translation>就緒</translation>
    </message>
    <message>
        <source>Use the stand-in</source>
        <translation>使用暫用模型</translation>
    </message>
    <message>
        <source>I have a model pack…</source>
        <translation>我已有模型包…</translation>
    </message>
    <message>
        <source>I have a model file…</source>
        <translation>我已有模型檔案…</translation>
    </message>
    <message>
        <source>Set up later</source>
        <translation>稍後設定</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>再試一次</translation>
    </message>
    <message>
        <source>Resume ({size} left)</source>
        <translation>繼續下載（還剩 {size}）</translation>
    </message>
    <message>
        <source>Download ({size})</source>
        <translation>下載（{size}）</translation>
    </message>
    <message>
        <source>No network here? Save a model pack on a computer that has one, under Settings, Models. Bring the file over, and choose “I have a model pack…”.</source>
        <translation>這裡沒有網路？請在能連網的電腦上，從「設定」的「模型」中儲存一個模型包，把檔案複製過來，再選擇「我已有模型包…」。</translation>
    </message>
    <message>
        <source>{name} could not be downloaded. You can try again, or let {other} stand in ({particulars}). Deskmate goes back to {name} when it can be had.</source>
        <translation>無法下載 {name}。你可以重試，或暫時使用 {other}（{particulars}）。一旦能夠下載，Deskmate 會換回 {name}。</translation>
    </message>
    <message>
        <source>Downloading {name} ({number} of {count})…</source>
        <translation>正在下載 {name}（第 {number} 個，共 {count} 個）…</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在準備…</translation>
    </message>
    <message>
        <source>Choose a chat model</source>
        <translation>選擇對話模型</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>正在讀取檔案…</translation>
    </message>
</context>
<context>
    <name>Notes</name>
    <message>
        <source>Try again</source>
        <translation>再試一次</translation>
    </message>
    <message>
        <source>Answer on this computer</source>
        <translation>在本機回答</translation>
    </message>
    <message>
        <source>Go to the conversation that is being answered</source>
        <translation>前往正在回答的對話</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
</context>
<context>
    <name>PackItem</name>
    <message>
        <source>Installing from {file}…</source>
        <translation>正在從 {file} 安裝…</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在準備…</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有檔案 (*)</translation>
    </message>
    <message>
        <source>Choose a model pack</source>
        <translation>選擇模型包</translation>
    </message>
    <message>
        <source>Model packs (*.pack *.zip)</source>
        <translation>模型包 (*.pack *.zip)</translation>
    </message>
    <message>
        <source>Install…</source>
        <translation>安裝…</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>儲存…</translation>
    </message>
    <message>
        <source>Model pack</source>
        <translation>模型包</translation>
    </message>
    <message>
        <source>Save the models in use as one file, or install such a file and use its models.</source>
        <translation>把正在使用的模型儲存為一個檔案，或安裝這樣的檔案並使用其中的模型。</translation>
    </message>
    <message>
        <source>Now in use: {names}</source>
        <translation>現在使用：{names}</translation>
    </message>
    <message>
        <source>Save a model pack</source>
        <translation>儲存模型包</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>已儲存為 {file}</translation>
    </message>
    <message>
        <source>Saving the pack…</source>
        <translation>正在儲存模型包…</translation>
    </message>
</context>
<context>
    <name>PageSheet</name>
    <message>
        <source>The page</source>
        <translation>頁面</translation>
    </message>
</context>
<context>
    <name>PassageSearch</name>
    <message>
        <source>Type of file</source>
        <translation>檔案類型</translation>
    </message>
    <message>
        <source>Last changed or sent</source>
        <translation>最後修改或寄出時間</translation>
    </message>
    <message>
        <source>Any type</source>
        <translation>不限類型</translation>
    </message>
    <message>
        <source>PDFs</source>
        <translation>PDF</translation>
    </message>
    <message>
        <source>Word documents</source>
        <translation>Word 文件</translation>
    </message>
    <message>
        <source>Spreadsheets</source>
        <translation>試算表</translation>
    </message>
    <message>
        <source>Presentations</source>
        <translation>簡報</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>圖片</translation>
    </message>
    <message>
        <source>Text and Markdown</source>
        <translation>文字和 Markdown</translation>
    </message>
    <message>
        <source>Books</source>
        <translation>電子書</translation>
    </message>
    <message>
        <source>Saved web pages</source>
        <translation>已儲存的網頁</translation>
    </message>
    <message>
        <source>E-mail</source>
        <translation>郵件</translation>
    </message>
    <message>
        <source>Calendars and contacts</source>
        <translation>行事曆和聯絡人</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>錄音和影片</translation>
    </message>
    <message>
        <source>Any date</source>
        <translation>不限日期</translation>
    </message>
    <message>
        <source>Past week</source>
        <translation>過去一週</translation>
    </message>
    <message>
        <source>Past month</source>
        <translation>過去一個月</translation>
    </message>
    <message>
        <source>Past year</source>
        <translation>過去一年</translation>
    </message>
    <message>
        <source>Between dates…</source>
        <translation>指定日期範圍…</translation>
    </message>
    <message>
        <source>From</source>
        <translation>開始日期</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>結束日期</translation>
    </message>
    <message>
        <source>Sender of the e-mail</source>
        <translation>郵件的寄件者</translation>
    </message>
    <message>
        <source>Passages found</source>
        <translation>找到的段落</translation>
    </message>
    <message>
        <source>Type a question or some words above, and press Enter.</source>
        <translation>在上方輸入問題或關鍵字，然後按 Enter。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜尋…</translation>
    </message>
    <message>
        <source>Loose match</source>
        <translation>相關度較低</translation>
    </message>
    <message>
        <source>Nothing was found. Try other words, or fewer filters.</source>
        <translation>沒有找到結果。請換個詞，或減少篩選條件。</translation>
    </message>
</context>
<context>
    <name>Places</name>
    <message>
        <source>{name}, page {page}</source>
        <translation>{name}，第 {page} 頁</translation>
    </message>
</context>
<context>
    <name>Player</name>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暫停</translation>
    </message>
    <message>
        <source>Time in the recording</source>
        <translation>播放位置</translation>
    </message>
</context>
<context>
    <name>Presets</name>
    <message>
        <source>Everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Replies draw on this chat, your facts and earlier chats.</source>
        <translation>回覆會參考本對話、你的事實和以前的對話。</translation>
    </message>
    <message>
        <source>This chat only</source>
        <translation>僅本對話</translation>
    </message>
    <message>
        <source>Replies draw on no other chat. Facts are still learned here, unless the chat is incognito.</source>
        <translation>回覆不參考其他對話。除非是無痕對話，否則仍會從這裡學習事實。</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>無</translation>
    </message>
    <message>
        <source>Each message stands alone. Facts are still learned here, unless the chat is incognito.</source>
        <translation>每則訊息各自獨立。除非是無痕對話，否則仍會從這裡學習事實。</translation>
    </message>
    <message>
        <source>Whole conversation</source>
        <translation>整段對話</translation>
    </message>
    <message>
        <source>As much of this conversation as fits</source>
        <translation>盡可能納入此對話的所有內容</translation>
    </message>
    <message>
        <source>Last few turns</source>
        <translation>最近幾輪</translation>
    </message>
    <message>
        <source>A fixed number of recent turns</source>
        <translation>最近的若干輪對話，輪數固定</translation>
    </message>
    <message>
        <source>Recent messages</source>
        <translation>最近的訊息</translation>
    </message>
    <message>
        <source>Recent messages, up to a fixed length</source>
        <translation>最近的訊息，不超過固定長度</translation>
    </message>
    <message>
        <source>Summary only</source>
        <translation>僅摘要</translation>
    </message>
    <message>
        <source>A running summary of this conversation</source>
        <translation>此對話持續更新的摘要</translation>
    </message>
    <message>
        <source>Summary and last few turns</source>
        <translation>摘要和最近幾輪</translation>
    </message>
    <message>
        <source>Related messages</source>
        <translation>相關訊息</translation>
    </message>
    <message>
        <source>Earlier messages that bear on yours, from any chat</source>
        <translation>所有對話中與目前訊息相關的歷史訊息</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事實</translation>
    </message>
    <message>
        <source>Facts about the people and things that you name</source>
        <translation>與你提到的人和事物有關的事實</translation>
    </message>
    <message>
        <source>Linked facts</source>
        <translation>關聯事實</translation>
    </message>
    <message>
        <source>Facts, and those that they lead to</source>
        <translation>事實，以及與之關聯的其他事實</translation>
    </message>
</context>
<context>
    <name>PreviewDialog</name>
    <message>
        <source>What would be sent</source>
        <translation>將要傳送的內容</translation>
    </message>
    <message>
        <source>Nothing. Deskmate would answer this without a model.</source>
        <translation>沒有內容。Deskmate 不用模型就能回答。</translation>
    </message>
    <message>
        <source>To {url} · {tokens}</source>
        <translation>傳送至 {url} · {tokens}</translation>
    </message>
    <message>
        <source>Local-only items held back: {count}</source>
        <translation>{count} 項僅限本機的內容不會傳送</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>請求</translation>
    </message>
    <message>
        <source>View</source>
        <translation>檢視</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>訊息</translation>
    </message>
    <message>
        <source>Exact request</source>
        <translation>原始請求</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>傳送</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
</context>
<context>
    <name>PrivacySection</name>
    <message>
        <source>Local-only marks</source>
        <translation>「僅限本機」標記</translation>
    </message>
    <message>
        <source>Remove the mark…</source>
        <translation>移除標記…</translation>
    </message>
    <message>
        <source>What was sent</source>
        <translation>傳送紀錄</translation>
    </message>
    <message>
        <source>Mark a conversation, document, folder or fact from its menu.</source>
        <translation>可在對話、文件、資料夾或事實的選單中新增標記。</translation>
    </message>
    <message>
        <source>Nothing is marked</source>
        <translation>沒有已標記的內容</translation>
    </message>
    <message>
        <source>Nothing has been sent</source>
        <translation>尚未傳送任何內容</translation>
    </message>
    <message>
        <source>Each request will be listed here.</source>
        <translation>每個請求都會列在這裡。</translation>
    </message>
    <message>
        <source>No downloads, remote models, web pages or tool servers.</source>
        <translation>不下載，不使用遠端模型、網頁或工具伺服器。</translation>
    </message>
    <message>
        <source>Nothing in it goes to a remote model.</source>
        <translation>其中的任何內容都不會傳送給遠端模型。</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隱私權</translation>
    </message>
    <message>
        <source>Nothing leaves this computer unseen.</source>
        <translation>離開本機的內容，你都看得到。</translation>
    </message>
    <message>
        <source>Stay offline</source>
        <translation>保持離線</translation>
    </message>
    <message>
        <source>Keep this whole space local-only</source>
        <translation>將整個空間設為僅限本機</translation>
    </message>
    <message>
        <source>Local-only</source>
        <translation>僅限本機</translation>
    </message>
    <message>
        <source>These are never sent, nor is anything made from them.</source>
        <translation>這些內容及由其產生的內容都絕不會傳送。</translation>
    </message>
    <message>
        <source>The latest requests to remote models. Open one to read it.</source>
        <translation>最近傳送給遠端模型的請求。開啟即可查看。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事實</translation>
    </message>
    <message>
        <source>File or folder</source>
        <translation>檔案或資料夾</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>專案</translation>
    </message>
    <message>
        <source>Some imported messages</source>
        <translation>部分匯入的訊息</translation>
    </message>
    <message>
        <source>To {name}, for a reply</source>
        <translation>傳送至 {name}，用於回覆</translation>
    </message>
    <message>
        <source>To {name}, for memory upkeep</source>
        <translation>傳送至 {name}，用於整理記憶</translation>
    </message>
    <message>
        <source>To {name}, as a test</source>
        <translation>傳送至 {name}，用於測試</translation>
    </message>
    <message>
        <source>To {name}</source>
        <translation>傳送至 {name}</translation>
    </message>
    <message>
        <source>Deleted. What was made from it stays local-only.</source>
        <translation>已刪除。由其產生的內容仍然僅限本機。</translation>
    </message>
    <message>
        <source>Allow this to go to remote models?</source>
        <translation>允許將此內容傳送給遠端模型？</translation>
    </message>
    <message>
        <source>Remove the mark</source>
        <translation>移除標記</translation>
    </message>
</context>
<context>
    <name>ProfileEditor</name>
    <message>
        <source>Any OpenAI-compatible server</source>
        <translation>任何相容 OpenAI 的伺服器</translation>
    </message>
    <message>
        <source>As it appears in the chat</source>
        <translation>在對話中顯示的名稱</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved one</source>
        <translation>留空則沿用已儲存的金鑰</translation>
    </message>
    <message>
        <source>Kept in the system keyring</source>
        <translation>儲存在系統鑰匙圈中</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>列出模型</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>測試</translation>
    </message>
    <message>
        <source>This server is mine, and may also write summaries and learn facts</source>
        <translation>這是我自己的伺服器，也可用於產生摘要和學習事實</translation>
    </message>
    <message>
        <source>Prompt price</source>
        <translation>輸入價格</translation>
    </message>
    <message>
        <source>Reply price</source>
        <translation>輸出價格</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>未設定</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Context size</source>
        <translation>上下文長度</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服務</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名稱</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>位址</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 金鑰</translation>
    </message>
    <message>
        <source>for a million tokens</source>
        <translation>每百萬 token</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>token</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
    </message>
    <message>
        <source>There is already a remote model called {name}. Choose another name.</source>
        <translation>已有名為「{name}」的遠端模型。請換一個名稱。</translation>
    </message>
    <message>
        <source>Models on this server: {count}</source>
        <translation>此伺服器上有 {count} 個模型</translation>
    </message>
    <message>
        <source>Asking the server…</source>
        <translation>正在連線至伺服器…</translation>
    </message>
    <message>
        <source>The model answers. The test of tools failed: {cause}</source>
        <translation>模型有回應，但工具測試失敗：{cause}</translation>
    </message>
    <message>
        <source>The model answers. Tools work.</source>
        <translation>模型有回應，工具可用。</translation>
    </message>
</context>
<context>
    <name>ProgressLine</name>
    <message>
        <source>{done} of {total}</source>
        <translation>{done} / {total}</translation>
    </message>
</context>
<context>
    <name>ProjectActions</name>
    <message>
        <source>Rename…</source>
        <translation>重新命名…</translation>
    </message>
    <message>
        <source>Stop marking its new chats</source>
        <translation>不再把新對話設為僅限本機</translation>
    </message>
    <message>
        <source>Mark local-only…</source>
        <translation>設為僅限本機…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>刪除…</translation>
    </message>
    <message>
        <source>Name the new project</source>
        <translation>為新專案命名</translation>
    </message>
    <message>
        <source>Rename this project</source>
        <translation>重新命名這個專案</translation>
    </message>
    <message>
        <source>Its name and instructions are erased. Its chats stay in the list, and its files in the library.</source>
        <translation>名稱和指令將被清除。對話仍留在清單中，檔案仍留在文件庫中。</translation>
    </message>
    <message>
        <source>Delete this project?</source>
        <translation>刪除這個專案？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>刪除</translation>
    </message>
    <message>
        <source>Its instructions, chats and sources never go to a remote model, and nor do any that join it.</source>
        <translation>它的指令、對話和資料都不會傳給遠端模型，以後加入的也一樣。</translation>
    </message>
    <message>
        <source>Keep this project on this computer?</source>
        <translation>讓這個專案只留在本機？</translation>
    </message>
    <message>
        <source>Mark local-only</source>
        <translation>設為僅限本機</translation>
    </message>
</context>
<context>
    <name>ProjectPage</name>
    <message>
        <source>Local-only</source>
        <translation>僅限本機</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新對話</translation>
    </message>
    <message>
        <source>More about this project</source>
        <translation>此專案的更多操作</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>This is for my thesis on soil. Name the page for each claim.</source>
        <translation>這是我關於土壤的論文。每個論點都要註明頁碼。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>From the library…</source>
        <translation>從文件庫…</translation>
    </message>
    <message>
        <source>Files…</source>
        <translation>檔案…</translation>
    </message>
    <message>
        <source>Add sources</source>
        <translation>新增資料</translation>
    </message>
    <message>
        <source>A folder…</source>
        <translation>資料夾…</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>Each chat in this project follows them.</source>
        <translation>本專案中的每個對話都會遵循。</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>資料</translation>
    </message>
    <message>
        <source>Its chats read these in place of the whole library.</source>
        <translation>專案中的對話只讀這些，而不是整個文件庫。</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>專案</translation>
    </message>
</context>
<context>
    <name>QuickBox</name>
    <message>
        <source>Send</source>
        <translation>傳送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>Go on in Deskmate</source>
        <translation>在 Deskmate 中繼續</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提問</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>問題</translation>
    </message>
    <message>
        <source>The copied text is marked as a secret, so it was not taken.</source>
        <translation>複製的文字被標記為機密，因此沒有讀取。</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>解釋</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>翻譯</translation>
    </message>
    <message>
        <source>Rewrite</source>
        <translation>改寫</translation>
    </message>
    <message>
        <source>Summarise</source>
        <translation>總結</translation>
    </message>
    <message>
        <source>Stopped early</source>
        <translation>已提前停止</translation>
    </message>
    <message>
        <source>Ask more</source>
        <translation>繼續提問</translation>
    </message>
    <message>
        <source>Press a number, or ask about the text</source>
        <translation>按數字鍵，或就這段文字提問</translation>
    </message>
    <message>
        <source>Ask Deskmate, and press Enter</source>
        <translation>向 Deskmate 提問，然後按 Enter 鍵</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已複製</translation>
    </message>
</context>
<context>
    <name>QuickSection</name>
    <message>
        <source>Keys</source>
        <translation>按鍵</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>複製指令</translation>
    </message>
    <message>
        <source>Shortcut</source>
        <translation>快速鍵</translation>
    </message>
    <message>
        <source>Stay in the tray</source>
        <translation>留在系統匣</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提問</translation>
    </message>
    <message>
        <source>A small box over any program, with the text that you selected or copied.</source>
        <translation>在任何程式上方開啟一個小視窗，並附上你選取或複製的文字。</translation>
    </message>
    <message>
        <source>Start at login</source>
        <translation>登入時啟動</translation>
    </message>
    <message>
        <source>In the tray, or else minimised.</source>
        <translation>啟動後留在系統匣，否則最小化。</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助理</translation>
    </message>
    <message>
        <source>Each gets a key, after Explain, Translate, Rewrite and Summarise.</source>
        <translation>每個助理對應一個數字鍵，排在解釋、翻譯、改寫和總結之後。</translation>
    </message>
    <message>
        <source>Keep running when the window is closed.</source>
        <translation>關閉視窗後繼續執行。</translation>
    </message>
    <message>
        <source>This desktop has no tray, so closing the window quits Deskmate.</source>
        <translation>這個桌面沒有系統匣，關閉視窗就會結束 Deskmate。</translation>
    </message>
    <message>
        <source>It works in any program. To change it, press other keys in the field.</source>
        <translation>在任何程式中都可用。若要變更，請在欄位中按下其他按鍵。</translation>
    </message>
    <message>
        <source>Off. This command opens the box too: {command}</source>
        <translation>已關閉。這個指令也能開啟小視窗：{command}</translation>
    </message>
    <message>
        <source>Use Ctrl or Alt with a letter, a digit or Space, or use F1 to F12.</source>
        <translation>請用 Ctrl 或 Alt 加字母、數字或空白鍵，或者用 F1 到 F12。</translation>
    </message>
    <message>
        <source>Another program has these keys. Choose others, or give this command a key in your desktop&apos;s settings: {command}</source>
        <translation>這些按鍵已被其他程式佔用。請另選按鍵，或在桌面設定中為這個指令指定快速鍵：{command}</translation>
    </message>
    <message>
        <source>This desktop lets no program set a shortcut. Give this command a key in its settings: {command}</source>
        <translation>這個桌面不允許程式設定快速鍵。請在桌面設定中為這個指令指定快速鍵：{command}</translation>
    </message>
</context>
<context>
    <name>Quotes</name>
    <message>
        <source>Quotes: {count}</source>
        <translation>引文：{count}</translation>
    </message>
</context>
<context>
    <name>ReadingTask</name>
    <message>
        <source>How much to read</source>
        <translation>閱讀範圍</translation>
    </message>
    <message>
        <source>Quick: read part of a long text</source>
        <translation>快速：長文只讀一部分</translation>
    </message>
    <message>
        <source>Thorough: read more, and wait longer</source>
        <translation>詳盡：讀得更多，等待更久</translation>
    </message>
    <message>
        <source>Documents left out because they have not been read: {count:,}.</source>
        <translation>有 {count:,} 份文件尚未讀取，已略過。</translation>
    </message>
    <message>
        <source>This quick reading skipped {what}. Choose Thorough to read it all.</source>
        <translation>這次快速閱讀略過了 {what}。選擇「詳盡」即可讀完全部內容。</translation>
    </message>
</context>
<context>
    <name>ReceiptItems</name>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Done in {seconds:.1f} s</source>
        <translation>已完成，耗時 {seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失敗</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>已拒絕</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>No longer in memory</source>
        <translation>已不在記憶中</translation>
    </message>
    <message>
        <source>Ended on {day}</source>
        <translation>已於{day}結束</translation>
    </message>
    <message>
        <source>In your words: {fact}</source>
        <translation>你的表述：{fact}</translation>
    </message>
    <message>
        <source>Show in Memory</source>
        <translation>在記憶中查看</translation>
    </message>
    <message>
        <source>Show the message</source>
        <translation>查看訊息</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>More about this fact</source>
        <translation>此事實的更多動作</translation>
    </message>
    <message>
        <source>Edit the summary</source>
        <translation>編輯摘要</translation>
    </message>
    <message>
        <source>Open the document</source>
        <translation>開啟文件</translation>
    </message>
</context>
<context>
    <name>ReceiptPanel</name>
    <message>
        <source>Close</source>
        <translation>關閉</translation>
    </message>
    <message>
        <source>Why this answer?</source>
        <translation>為什麼這樣回答？</translation>
    </message>
    <message>
        <source>This reply has been erased.</source>
        <translation>這則回覆已被清除。</translation>
    </message>
    <message>
        <source>Something here was since changed or forgotten, so it and the prompt are not kept.</source>
        <translation>其中部分內容後來被修改或遺忘，因此這些內容和提示詞不再保留。</translation>
    </message>
    <message>
        <source>Deskmate answered from the library itself, so no model was asked.</source>
        <translation>Deskmate 直接根據文件庫作答，沒有使用模型。</translation>
    </message>
    <message>
        <source>The model was given your message and nothing else.</source>
        <translation>模型只收到了你的訊息，沒有其他內容。</translation>
    </message>
    <message>
        <source>The reply was cut short.</source>
        <translation>回覆未寫完就中斷了。</translation>
    </message>
    <message>
        <source>Exact prompt</source>
        <translation>完整提示詞</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>思考過程</translation>
    </message>
    <message>
        <source>Tool steps</source>
        <translation>工具步驟</translation>
    </message>
    <message>
        <source>Held back on this computer</source>
        <translation>留在本機，未傳送</translation>
    </message>
    <message>
        <source>Did not fit</source>
        <translation>超出長度，未採用</translation>
    </message>
    <message>
        <source>Nearest passages</source>
        <translation>最接近的段落</translation>
    </message>
    <message>
        <source>How you want to be answered</source>
        <translation>你希望的回答方式</translation>
    </message>
    <message>
        <source>The project&apos;s instructions</source>
        <translation>專案的指令</translation>
    </message>
    <message>
        <source>Remembered facts</source>
        <translation>記住的事實</translation>
    </message>
    <message>
        <source>Your profile</source>
        <translation>你的概況</translation>
    </message>
    <message>
        <source>From your documents</source>
        <translation>來自你的文件</translation>
    </message>
    <message>
        <source>From tools</source>
        <translation>來自工具</translation>
    </message>
    <message>
        <source>Recalled messages</source>
        <translation>回憶起的訊息</translation>
    </message>
    <message>
        <source>Summary of this conversation</source>
        <translation>此對話的摘要</translation>
    </message>
    <message>
        <source>Recent messages</source>
        <translation>最近的訊息</translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation>{count:,} 個 token</translation>
    </message>
    <message>
        <source>{used:,} of {budget:,} tokens</source>
        <translation>已用 {used:,} / {budget:,} 個 token</translation>
    </message>
    <message>
        <source>Sent through {profile}</source>
        <translation>透過 {profile} 傳送</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>執行位置</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>本機</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助理</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回覆</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>費用</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示詞</translation>
    </message>
    <message>
        <source>{tokens}, estimated</source>
        <translation>{tokens}（估算）</translation>
    </message>
</context>
<context>
    <name>Recovery</name>
    <message>
        <source>All spaces and settings go back to how they were. What you have forgotten, deleted or marked local-only since then stays so. The present data is kept as a backup.</source>
        <translation>所有空間和設定都會回到當時的狀態。此後遺忘或刪除的內容不會重新出現，「僅限本機」標記也會保留。目前資料會保留為一份備份。</translation>
    </message>
    <message>
        <source>The database is damaged. A backup can take its place.</source>
        <translation>資料庫已損毀，可以用備份來還原。</translation>
    </message>
    <message>
        <source>Restore the backup of {time}</source>
        <translation>還原 {time} 的備份</translation>
    </message>
    <message>
        <source>Restore from a file…</source>
        <translation>從檔案還原…</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在還原…</translation>
    </message>
    <message>
        <source>The backup was not restored</source>
        <translation>無法還原備份</translation>
    </message>
</context>
<context>
    <name>RemoteSection</name>
    <message>
        <source>Add a remote model</source>
        <translation>新增遠端模型</translation>
    </message>
    <message>
        <source>Remote models</source>
        <translation>遠端模型</translation>
    </message>
    <message>
        <source>A larger model on a server can write the replies when you choose it in a chat. You can read each request, and what is marked local-only is never sent.</source>
        <translation>在對話中選用後，可由伺服器上更大的模型來回覆。每個請求你都能查看，標為僅限本機的內容絕不會傳送。</translation>
    </message>
    <message>
        <source>Add OpenAI, Anthropic, Gemini, DeepSeek, Qwen, Ollama or any OpenAI-compatible server.</source>
        <translation>可新增 OpenAI、Anthropic、Gemini、DeepSeek、通義千問、Ollama 或任何相容 OpenAI 的伺服器。</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>尚未新增</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>測試</translation>
    </message>
    <message>
        <source>Your own server</source>
        <translation>你自己的伺服器</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>預設</translation>
    </message>
    <message>
        <source>What goes to this server is not encrypted, the key included. Use https:// if you can.</source>
        <translation>傳送到此伺服器的內容（包括金鑰）未經加密。請盡量使用 https://。</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>編輯…</translation>
    </message>
    <message>
        <source>Make it the default</source>
        <translation>設為預設</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Asking the server…</source>
        <translation>正在連線至伺服器…</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除「{name}」？</translation>
    </message>
    <message>
        <source>Its key is removed too. Your conversations stay.</source>
        <translation>它的金鑰也會一併移除。你的對話會保留。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>RenameForm</name>
    <message>
        <source>Name</source>
        <translation>名稱</translation>
    </message>
    <message>
        <source>Its other names will still find it.</source>
        <translation>用其他名稱仍然可以找到它。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重新命名</translation>
    </message>
</context>
<context>
    <name>RequestDialog</name>
    <message>
        <source>Its text was erased when something in it was forgotten.</source>
        <translation>因其中部分內容被遺忘，請求的文字已被清除。</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>訊息</translation>
    </message>
    <message>
        <source>This request held no messages.</source>
        <translation>此請求不含任何訊息。</translation>
    </message>
    <message>
        <source>Exact request</source>
        <translation>原始請求</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助理</translation>
    </message>
    <message>
        <source>Tool result</source>
        <translation>工具結果</translation>
    </message>
</context>
<context>
    <name>ResultTable</name>
    <message>
        <source>Result</source>
        <translation>結果</translation>
    </message>
</context>
<context>
    <name>Rewording</name>
    <message>
        <source>Edit your message</source>
        <translation>編輯你的訊息</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save and answer again</source>
        <translation>儲存並重新回答</translation>
    </message>
</context>
<context>
    <name>Runner</name>
    <message>
        <source>Something went wrong inside Deskmate: {error}</source>
        <translation>Deskmate 發生內部錯誤：{error}</translation>
    </message>
</context>
<context>
    <name>Section</name>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>SelectionBar</name>
    <message>
        <source>Enter password…</source>
        <translation>輸入密碼…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>再試一次</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提問</translation>
    </message>
    <message>
        <source>Summarise</source>
        <translation>產生摘要</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流程</translation>
    </message>
    <message>
        <source>Select two documents or folders to compare them</source>
        <translation>選擇兩份文件或資料夾進行比較</translation>
    </message>
    <message>
        <source>Pull the same details out of each file into a table</source>
        <translation>從每個檔案中擷取相同的資訊，彙總成表格</translation>
    </message>
    <message>
        <source>More actions</source>
        <translation>更多動作</translation>
    </message>
    <message>
        <source>{count:,} selected</source>
        <translation>已選 {count:,} 項</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>在瀏覽器中開啟</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>開啟所在資料夾</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開啟</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新讀取</translation>
    </message>
    <message>
        <source>Read with a password…</source>
        <translation>使用密碼讀取…</translation>
    </message>
    <message>
        <source>Fix garbled text…</source>
        <translation>修復亂碼…</translation>
    </message>
    <message>
        <source>Allow remote models to see it</source>
        <translation>允許遠端模型查看</translation>
    </message>
    <message>
        <source>Mark local-only</source>
        <translation>設為僅限本機</translation>
    </message>
    <message>
        <source>Stop watching</source>
        <translation>停止監看</translation>
    </message>
    <message>
        <source>Remove from the library…</source>
        <translation>從文件庫中移除…</translation>
    </message>
    <message>
        <source>Documents that will go: {count:,}. Deskmate erases their text, also from the citations of earlier replies. The files themselves stay.</source>
        <translation>將移除 {count:,} 份文件。Deskmate 會清除其文字，包括以往回覆中的引文。檔案本身會保留。</translation>
    </message>
    <message>
        <source>Remove from the library?</source>
        <translation>從文件庫中移除？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>It stays local only, because its folder, a copy of it or the whole space is marked so.</source>
        <translation>它仍然僅限本機，因為所在資料夾、它的某個副本或整個空間帶有此標記。</translation>
    </message>
</context>
<context>
    <name>ServerEditor</name>
    <message>
        <source>The program alone, such as npx</source>
        <translation>只填程式名稱，如 npx</translation>
    </message>
    <message>
        <source>One on each line</source>
        <translation>每行一個</translation>
    </message>
    <message>
        <source>NAME=value, one on each line</source>
        <translation>NAME=value，每行一個</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>引數</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>環境變數</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>位址</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>標頭</translation>
    </message>
    <message>
        <source>A program on this computer</source>
        <translation>本機上的程式</translation>
    </message>
    <message>
        <source>A web address</source>
        <translation>網址</translation>
    </message>
    <message>
        <source>These values are saved in a file. For a secret, write ${NAME} to take it from the environment.</source>
        <translation>這些值會儲存在檔案中。如需保密，可寫成 ${NAME}，從環境變數中讀取。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名稱</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
    </message>
    <message>
        <source>Write each variable or header as NAME=value.</source>
        <translation>請依 NAME=value 的格式填寫每個環境變數或標頭。</translation>
    </message>
    <message>
        <source>There is already a server called {name}. Choose another name.</source>
        <translation>已有名為「{name}」的伺服器。請換一個名稱。</translation>
    </message>
</context>
<context>
    <name>ServersSection</name>
    <message>
        <source>Add a server</source>
        <translation>新增伺服器</translation>
    </message>
    <message>
        <source>Tool servers</source>
        <translation>工具伺服器</translation>
    </message>
    <message>
        <source>MCP servers give assistants more tools. To use one, add its name to an assistant&apos;s tools.</source>
        <translation>MCP 伺服器可為助理提供更多工具。把它的名稱加入助理的工具清單即可使用。</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Add a program that Deskmate starts when it is needed, or a server&apos;s address.</source>
        <translation>可新增由 Deskmate 在需要時啟動的程式，或伺服器的位址。</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>尚未新增</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>測試</translation>
    </message>
    <message>
        <source>Turned off</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>編輯…</translation>
    </message>
    <message>
        <source>Turn on</source>
        <translation>啟用</translation>
    </message>
    <message>
        <source>Turn off</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>It answers, with these tools: {names}</source>
        <translation>回應正常，提供以下工具：{names}</translation>
    </message>
    <message>
        <source>It answers, but has no tools.</source>
        <translation>回應正常，但沒有工具。</translation>
    </message>
    <message>
        <source>Starting the server…</source>
        <translation>正在啟動伺服器…</translation>
    </message>
    <message>
        <source>Assistants that name it will lose its tools. The program itself is not touched.</source>
        <translation>用到它的助理將無法再使用其工具。程式本身不受影響。</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除「{name}」？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Remote models</source>
        <translation>遠端模型</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隱私權</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助理</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提問</translation>
    </message>
    <message>
        <source>Tool servers</source>
        <translation>工具伺服器</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>資料</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外觀</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Space</source>
        <translation>空間</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新對話</translation>
    </message>
</context>
<context>
    <name>Sound</name>
    <message>
        <source>Deskmate may not use the microphone. Allow it in the system&apos;s privacy settings.</source>
        <translation>Deskmate 沒有使用麥克風的權限。請在系統的隱私權設定中允許。</translation>
    </message>
    <message>
        <source>No microphone could be opened. Connect one, or choose one in the system&apos;s sound settings.</source>
        <translation>無法開啟麥克風。請連接麥克風，或在系統的聲音設定中選擇一個。</translation>
    </message>
    <message>
        <source>No loudspeaker could be opened.</source>
        <translation>無法開啟喇叭。</translation>
    </message>
</context>
<context>
    <name>SpaceList</name>
    <message>
        <source>New space</source>
        <translation>新增空間</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Switch to it</source>
        <translation>切換到此空間</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重新命名…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>刪除…</translation>
    </message>
    <message>
        <source>Name the new space</source>
        <translation>為新空間命名</translation>
    </message>
    <message>
        <source>Rename this space</source>
        <translation>重新命名此空間</translation>
    </message>
    <message>
        <source>All that it holds is deleted. Your own files stay where they are.

Conversations: {conversations}
Facts: {facts}
Documents: {documents}</source>
        <translation>其中的所有內容將被刪除。你自己的檔案仍保留在原處。

對話：{conversations}
事實：{facts}
文件：{documents}</translation>
    </message>
    <message>
        <source>Delete “{name}”?</source>
        <translation>刪除「{name}」？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>刪除</translation>
    </message>
</context>
<context>
    <name>SplitForm</name>
    <message>
        <source>Facts</source>
        <translation>事實</translation>
    </message>
    <message>
        <source>Name of the other one</source>
        <translation>另一個人或事物的名稱</translation>
    </message>
    <message>
        <source>Choose the facts that are about someone or something else.</source>
        <translation>選擇屬於另一個人或事物的事實。</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>分割</translation>
    </message>
</context>
<context>
    <name>Summaries</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>No summary yet. One is written when the conversation grows long.</source>
        <translation>還沒有摘要。對話變長後會自動產生。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>放棄變更</translation>
    </message>
    <message>
        <source>Replies are given this in place of older messages. What you save here is never rewritten.</source>
        <translation>回覆時會用它代替較早的訊息。你在這裡儲存的內容不會被改寫。</translation>
    </message>
</context>
<context>
    <name>SummaryTask</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>Ask about it</source>
        <translation>就此提問</translation>
    </message>
    <message>
        <source>Summarise again</source>
        <translation>重新產生摘要</translation>
    </message>
    <message>
        <source>Summarising</source>
        <translation>正在產生摘要</translation>
    </message>
    <message>
        <source>Kept from earlier. The text has not changed since.</source>
        <translation>這是之前保存的摘要，原文此後沒有變動。</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概覽</translation>
    </message>
    <message>
        <source>Main points</source>
        <translation>重點</translation>
    </message>
    <message>
        <source>Summarise {files}</source>
        <translation>總結一下 {files}</translation>
    </message>
    <message>
        <source>The summary is gone: its text was changed, moved, removed or forgotten.</source>
        <translation>摘要已不再保留：原文已被修改、移動、移除或遺忘。</translation>
    </message>
</context>
<context>
    <name>TableModel</name>
    <message>
        <source>Problem</source>
        <translation>問題</translation>
    </message>
    <message>
        <source>File</source>
        <translation>檔案</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>內容</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>TableTask</name>
    <message>
        <source>Add a column</source>
        <translation>新增欄位</translation>
    </message>
    <message>
        <source>Use a schema file…</source>
        <translation>使用 Schema 檔案…</translation>
    </message>
    <message>
        <source>Name the columns instead</source>
        <translation>改為自行指定欄位</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Fill the table</source>
        <translation>填寫表格</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存為 CSV…</translation>
    </message>
    <message>
        <source>The columns come from {name}.</source>
        <translation>欄位來自 {name}。</translation>
    </message>
    <message>
        <source>Filling the table</source>
        <translation>正在填寫表格</translation>
    </message>
    <message>
        <source>Name the details that you want. Each file becomes a row.</source>
        <translation>列出你想擷取的資訊。每個檔案會成為一列。</translation>
    </message>
    <message>
        <source>Click a cell to check it against its document.</source>
        <translation>點選儲存格可與原文核對。</translation>
    </message>
    <message>
        <source>Choose a JSON Schema</source>
        <translation>選擇 JSON Schema</translation>
    </message>
</context>
<context>
    <name>Task</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Back to the library</source>
        <translation>返回文件庫</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>儲存…</translation>
    </message>
    <message>
        <source>{names} and {count:,} more</source>
        <translation>{names} 及另外 {count:,} 項</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在啟動</translation>
    </message>
    <message>
        <source>The result below is from {names}.</source>
        <translation>下方的結果來自 {names}。</translation>
    </message>
    <message>
        <source>Send the text to {name}</source>
        <translation>將文字傳送至 {name}</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>本機</translation>
    </message>
    <message>
        <source>Web pages are left out: this works on files.</source>
        <translation>此功能只處理檔案，已略過網頁。</translation>
    </message>
    <message>
        <source>Save the result</source>
        <translation>儲存結果</translation>
    </message>
    <message>
        <source>result</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>Saved as {path}.</source>
        <translation>已儲存為 {path}。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>Tasks</name>
    <message>
        <source>Leaves this computer for “{profile}”</source>
        <translation>將從本機傳送至「{profile}」</translation>
    </message>
</context>
<context>
    <name>TextCard</name>
    <message>
        <source>Remove the text</source>
        <translation>移除這段文字</translation>
    </message>
    <message>
        <source>Selected text</source>
        <translation>選取的文字</translation>
    </message>
    <message>
        <source>Copied text</source>
        <translation>複製的文字</translation>
    </message>
    <message>
        <source>{name} · characters: {count:,}</source>
        <translation>{name} · {count:,} 個字元</translation>
    </message>
</context>
<context>
    <name>TextSheet</name>
    <message>
        <source>The document&apos;s text</source>
        <translation>文件的文字</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>時間軸</translation>
    </message>
    <message>
        <source>Told on {day}: {quote}</source>
        <translation>{day} 提到：{quote}</translation>
    </message>
    <message>
        <source>No longer true. It held since {since}.</source>
        <translation>已不再成立。先前自{since}起成立。</translation>
    </message>
    <message>
        <source>Ended: {fact}</source>
        <translation>已結束：{fact}</translation>
    </message>
</context>
<context>
    <name>TopBar</name>
    <message>
        <source>Chats and pages</source>
        <translation>對話與頁面</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新對話</translation>
    </message>
</context>
<context>
    <name>Transcript</name>
    <message>
        <source>Show earlier messages</source>
        <translation>顯示更早的訊息</translation>
    </message>
    <message>
        <source>Show later messages</source>
        <translation>顯示之後的訊息</translation>
    </message>
    <message>
        <source>Answer it</source>
        <translation>回答它</translation>
    </message>
    <message>
        <source>This message has no reply.</source>
        <translation>這則訊息沒有回覆。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>對話</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Quick ask…</source>
        <translation>快速提問…</translation>
    </message>
    <message>
        <source>Show Deskmate</source>
        <translation>顯示 Deskmate</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>結束</translation>
    </message>
</context>
<context>
    <name>Usage</name>
    <message>
        <source>Cost {cost:.4f}</source>
        <translation>費用 {cost:.4f}</translation>
    </message>
    <message>
        <source>about {count:,} tokens</source>
        <translation>約 {count:,} 個 token</translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation>{count:,} 個 token</translation>
    </message>
    <message>
        <source>{tokens}, cost {cost:.4f}</source>
        <translation>{tokens}，費用 {cost:.4f}</translation>
    </message>
</context>
<context>
    <name>UserMessage</name>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>編輯</translation>
    </message>
</context>
<context>
    <name>Versions</name>
    <message>
        <source>Previous version</source>
        <translation>上一個版本</translation>
    </message>
    <message>
        <source>Next version</source>
        <translation>下一個版本</translation>
    </message>
    <message>
        <source>Version {number} of {count}</source>
        <translation>第 {number} 個版本，共 {count} 個</translation>
    </message>
</context>
<context>
    <name>Waiting</name>
    <message>
        <source>Take back</source>
        <translation>收回</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Waiting for a new chat</source>
        <translation>等待在新對話中傳送</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Welcome to Deskmate</source>
        <translation>歡迎使用 Deskmate</translation>
    </message>
    <message>
        <source>It remembers you and reads your documents, and all of that stays with you.
These three models suit this computer. They are downloaded once.</source>
        <translation>它能記住你、讀懂你的文件，而這一切都只留在你手中。
以下三個模型適合本機，只需下載一次。</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>選擇資料夾…</translation>
    </message>
    <message>
        <source>Deskmate reads the files in it, and follows their changes.</source>
        <translation>Deskmate 會讀取其中的檔案，並追蹤它們的變化。</translation>
    </message>
    <message>
        <source>Add a folder of documents</source>
        <translation>新增文件資料夾</translation>
    </message>
    <message>
        <source>Skip and start chatting</source>
        <translation>略過並開始對話</translation>
    </message>
    <message>
        <source>Deskmate is ready</source>
        <translation>Deskmate 已就緒</translation>
    </message>
    <message>
        <source>Give it something to work with now, or at any time later.</source>
        <translation>現在就給它一些資料，或之後再隨時加入。</translation>
    </message>
    <message>
        <source>Files in {folder} that will be read in the background: {count}</source>
        <translation>將在背景讀取 {folder} 中的 {count} 個檔案</translation>
    </message>
    <message>
        <source>{folder} holds nothing to read yet. Files that you put there will be read.</source>
        <translation>{folder} 中還沒有可讀取的內容。之後放入的檔案會自動讀取。</translation>
    </message>
    <message>
        <source>Looking through the folder…</source>
        <translation>正在查看資料夾…</translation>
    </message>
    <message>
        <source>Start chatting</source>
        <translation>開始對話</translation>
    </message>
</context>
<context>
    <name>Window</name>
    <message>
        <source>Deskmate is still working. This stops it, and keeps what is done so far.</source>
        <translation>Deskmate 仍在工作。切換會停止這項工作，已完成的部分會保留。</translation>
    </message>
    <message>
        <source>The incognito chat will be gone.</source>
        <translation>無痕對話將會消失。</translation>
    </message>
    <message>
        <source>Switch now?</source>
        <translation>現在切換？</translation>
    </message>
    <message>
        <source>Switch</source>
        <translation>切換</translation>
    </message>
</context>
<context>
    <name>Wishes</name>
    <message>
        <source>Not saved: it has {count:,} characters, and may have {most:,}.</source>
        <translation>未儲存：現有 {count:,} 個字元，最多 {most:,} 個。</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>已儲存。</translation>
    </message>
</context>
<context>
    <name>WorkflowTask</name>
    <message>
        <source>Workflow</source>
        <translation>工作流程</translation>
    </message>
    <message>
        <source>Use a workflow file…</source>
        <translation>使用工作流程檔案…</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>執行</translation>
    </message>
    <message>
        <source>Resumed. Outputs that were already made: {count:,}.</source>
        <translation>已繼續執行。此前已產生 {count:,} 項結果。</translation>
    </message>
    <message>
        <source>Step {number} of {steps}: {step}</source>
        <translation>第 {number} 步，共 {steps} 步：{step}</translation>
    </message>
    <message>
        <source>Reading files</source>
        <translation>正在讀取檔案</translation>
    </message>
    <message>
        <source>The workflow found nothing.</source>
        <translation>工作流程沒有找到任何內容。</translation>
    </message>
    <message>
        <source>This is the start of the result. Save it to have all of it.</source>
        <translation>這裡只顯示結果的開頭。儲存後可查看全部內容。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Choose a workflow</source>
        <translation>選擇工作流程</translation>
    </message>
</context>
<context>
    <name>Workspace</name>
    <message>
        <source>Chat</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>文件庫</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>記憶</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
</context>
</TS>
