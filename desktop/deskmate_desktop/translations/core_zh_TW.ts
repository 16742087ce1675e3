<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW">
<context>
    <name>label</name>
    <message>
        <source>Asking each of them</source>
        <translation>正在逐一提問</translation>
    </message>
    <message>
        <source>Checking {0}</source>
        <translation>正在檢查 {0}</translation>
    </message>
    <message>
        <source>Combining the notes</source>
        <translation>正在合併筆記</translation>
    </message>
    <message>
        <source>Converting {0}</source>
        <translation>正在轉換 {0}</translation>
    </message>
    <message>
        <source>Downloading {0}</source>
        <translation>正在下載 {0}</translation>
    </message>
    <message>
        <source>Extracting</source>
        <translation>正在擷取</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在匯入</translation>
    </message>
    <message>
        <source>Indexing {0}s</source>
        <translation>正在為{0:message}建立索引</translation>
    </message>
    <message>
        <source>Looking for GPUs</source>
        <translation>正在尋找顯示卡</translation>
    </message>
    <message>
        <source>Making the daily backup</source>
        <translation>正在進行每日備份</translation>
    </message>
    <message>
        <source>Reading files</source>
        <translation>正在讀取檔案</translation>
    </message>
    <message>
        <source>Reading mail</source>
        <translation>正在讀取郵件</translation>
    </message>
    <message>
        <source>Reading {0}</source>
        <translation>正在閱讀 {0}</translation>
    </message>
    <message>
        <source>Transcribing</source>
        <translation>正在轉寫</translation>
    </message>
    <message>
        <source>Trying the {0} model</source>
        <translation>正在測試{0:message}模型</translation>
    </message>
    <message>
        <source>Unpacking</source>
        <translation>正在解開封裝</translation>
    </message>
    <message>
        <source>Unpacking {0}</source>
        <translation>正在解開 {0}</translation>
    </message>
    <message>
        <source>Updating memory</source>
        <translation>正在更新記憶</translation>
    </message>
    <message>
        <source>Waiting for another download of {0}</source>
        <translation>正在等待 {0} 的另一個下載工作完成</translation>
    </message>
    <message>
        <source>Waiting for another installation</source>
        <translation>正在等待另一個安裝工作完成</translation>
    </message>
    <message>
        <source>Writing the comparison</source>
        <translation>正在撰寫比較結果</translation>
    </message>
    <message>
        <source>Writing the summary</source>
        <translation>正在撰寫摘要</translation>
    </message>
    <message>
        <source>Writing {0}</source>
        <translation>正在寫入 {0}</translation>
    </message>
</context>
<context>
    <name>message</name>
    <message>
        <source>$dynamicRef and an inner $id are not supported</source>
        <translation>不支援 $dynamicRef 和內層的 $id</translation>
    </message>
    <message>
        <source>$ref leads back to itself</source>
        <translation>$ref 指回了自身</translation>
    </message>
    <message>
        <source>$ref must point at a part of this schema, as #/$defs/Name does; nothing is fetched</source>
        <translation>$ref 必須指向本 schema 的某個部分，例如 #/$defs/Name；不會從外部擷取內容</translation>
    </message>
    <message>
        <source>&apos;own&apos; must be true or false.</source>
        <translation>「own」必須是 true 或 false。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; and &apos;{1}&apos; both stand for {2}.</source>
        <translation>「{0}」和「{1}」指的都是 {2}。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; comes with Deskmate and cannot be removed.</source>
        <translation>「{0}」是 Deskmate 內建的，無法移除。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is given twice</source>
        <translation>「{0}」出現了兩次</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is missing</source>
        <translation>缺少「{0}」</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is not a day of the calendar.</source>
        <translation>「{0}」不是有效的日期。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is not a whole number of days, weeks, months or years.</source>
        <translation>「{0}」不是整數的天數、週數、月數或年數。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; must be {1}</source>
        <translation>「{0}」必須是{1:message}</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; would become the default, and {1} would get the key in {2}.</source>
        <translation>「{0}」將成為預設模型，{1} 會因此取得 {2} 中的金鑰。</translation>
    </message>
    <message>
        <source>(not read yet)</source>
        <translation>-</translation>
    </message>
    <message>
        <source>({0}, which Deskmate does not read)</source>
        <translation>-</translation>
    </message>
    <message>
        <source>A backslash is written twice.</source>
        <translation>反斜線要寫兩次。</translation>
    </message>
    <message>
        <source>A backup belongs in another place.</source>
        <translation>請把備份放在其他位置。</translation>
    </message>
    <message>
        <source>A choice needs two labels or more, as in choice:yes,no.</source>
        <translation>選項至少需要兩個標籤，例如 choice:yes,no。</translation>
    </message>
    <message>
        <source>A file</source>
        <translation>檔案</translation>
    </message>
    <message>
        <source>A job ({0}) keeps failing and was set aside.</source>
        <translation>一個工作（{0}）一再失敗，已擱置。</translation>
    </message>
    <message>
        <source>A large one takes minutes.</source>
        <translation>索引較大時需要幾分鐘。</translation>
    </message>
    <message>
        <source>A message may hold {0} characters.</source>
        <translation>一則訊息最多 {0} 個字元。</translation>
    </message>
    <message>
        <source>A part of it cannot be read.</source>
        <translation>其中一部分無法讀取。</translation>
    </message>
    <message>
        <source>A price must be a number, 0 or more.</source>
        <translation>價格必須是不小於 0 的數字。</translation>
    </message>
    <message>
        <source>A query may have at most {0} characters.</source>
        <translation>查詢最多 {0} 個字元。</translation>
    </message>
    <message>
        <source>A question, or a few words.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>A remote model needs a name: the one that its server knows it by.</source>
        <translation>請填寫遠端模型在其伺服器上的名稱。</translation>
    </message>
    <message>
        <source>A remote model needs its server&apos;s address, such as https://example.org/v1.</source>
        <translation>請填寫遠端模型的伺服器位址，例如 https://example.org/v1。</translation>
    </message>
    <message>
        <source>A remote model&apos;s profile needs a name, on one line.</source>
        <translation>請為遠端模型取一個名稱，且不能換行。</translation>
    </message>
    <message>
        <source>A secure connection to the site could not be made.</source>
        <translation>無法與該網站建立安全連線。</translation>
    </message>
    <message>
        <source>A server&apos;s address may hold no user name, password or query, since it is saved in a file.</source>
        <translation>伺服器位址會儲存在檔案中，因此不能包含使用者名稱、密碼或查詢參數。</translation>
    </message>
    <message>
        <source>A space needs a name.</source>
        <translation>請為空間命名。</translation>
    </message>
    <message>
        <source>A spreadsheet is asked with a query, and has no pages to open.</source>
        <translation>試算表要用查詢來問，沒有可以開啟的頁。</translation>
    </message>
    <message>
        <source>A step can use only those above it</source>
        <translation>每個步驟只能使用排在它前面的步驟</translation>
    </message>
    <message>
        <source>A tool must be a named function with a docstring, which tells the model when to use it.</source>
        <translation>工具必須是有名稱和 docstring 的函式，docstring 用來告訴模型何時使用它。</translation>
    </message>
    <message>
        <source>Add it again.</source>
        <translation>請重新加入。</translation>
    </message>
    <message>
        <source>Add it by name to bring it back.</source>
        <translation>單獨加入該檔案即可找回。</translation>
    </message>
    <message>
        <source>Add longer text as a document.</source>
        <translation>更長的文字請以文件形式加入。</translation>
    </message>
    <message>
        <source>Adding it was interrupted.</source>
        <translation>加入過程遭到中斷。</translation>
    </message>
    <message>
        <source>Allow more with --max-tokens or the reply_tokens setting.</source>
        <translation>請在「設定」的「資料」中調高回覆長度上限。</translation>
    </message>
    <message>
        <source>An assistant&apos;s name is up to 60 letters, digits, spaces and hyphens.</source>
        <translation>助理名稱最多 60 個字元，只能包含文字、數字、空格和連字號。</translation>
    </message>
    <message>
        <source>An expression may have at most {0} characters.</source>
        <translation>算式最多 {0} 個字元。</translation>
    </message>
    <message>
        <source>An import can take up to {0} GB.</source>
        <translation>一次最多可匯入 {0} GB。</translation>
    </message>
    <message>
        <source>An incognito conversation saves nothing.</source>
        <translation>無痕對話不會儲存任何內容。</translation>
    </message>
    <message>
        <source>And {0} more.</source>
        <translation>另有 {0} 處。</translation>
    </message>
    <message>
        <source>Another program has {0} open.</source>
        <translation>另一個程式正在使用 {0}。</translation>
    </message>
    <message>
        <source>Answer with one of these labels alone, as a JSON string.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Any OpenAI-compatible server</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Any text.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Ask again.</source>
        <translation>請重新提問。</translation>
    </message>
    <message>
        <source>Ask for fewer fields, or shorten their descriptions.</source>
        <translation>請減少欄位，或縮短欄位的說明。</translation>
    </message>
    <message>
        <source>At {0}: {1:message}.</source>
        <translation>{0:message} 處：{1:message}。</translation>
    </message>
    <message>
        <source>At {0}: {1}.</source>
        <translation>{0:message} 處：{1:message}。</translation>
    </message>
    <message>
        <source>Bearer {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Begin one with a line such as [steps.summary]</source>
        <translation>請用 [steps.summary] 這樣的一行開始一個步驟</translation>
    </message>
    <message>
        <source>Cancel that first.</source>
        <translation>請先取消下載。</translation>
    </message>
    <message>
        <source>Check that the server is running, and that the address and your network are right.</source>
        <translation>請確認伺服器正在執行，且位址和網路無誤。</translation>
    </message>
    <message>
        <source>Check the address and the network.</source>
        <translation>請檢查網址和網路。</translation>
    </message>
    <message>
        <source>Check the address, which usually ends in /v1.</source>
        <translation>請檢查位址，它通常以 /v1 結尾。</translation>
    </message>
    <message>
        <source>Check your plan with the provider.</source>
        <translation>請向服務供應商確認你的方案。</translation>
    </message>
    <message>
        <source>Choose a GGUF file of this model instead.</source>
        <translation>請改用此模型的 GGUF 檔案。</translation>
    </message>
    <message>
        <source>Choose another backup.</source>
        <translation>請選擇其他備份。</translation>
    </message>
    <message>
        <source>Choose another first: deskmate models use {0} NAME</source>
        <translation>請先在「設定」的「模型」中選擇其他模型。</translation>
    </message>
    <message>
        <source>Choose another.</source>
        <translation>請換一個。</translation>
    </message>
    <message>
        <source>Choose facts that are about {0}.</source>
        <translation>請選擇與 {0} 有關的事實。</translation>
    </message>
    <message>
        <source>Close Deskmate&apos;s window and commands, and try again.</source>
        <translation>請關閉其他正在執行的 Deskmate，然後再試一次。</translation>
    </message>
    <message>
        <source>Copy it again</source>
        <translation>請重新複製</translation>
    </message>
    <message>
        <source>Copy it again, and save it with `deskmate remote key` or in its variable.</source>
        <translation>請重新複製，並儲存到「設定」的「遠端模型」或對應的環境變數中。</translation>
    </message>
    <message>
        <source>Copy the key alone.</source>
        <translation>請只複製金鑰本身。</translation>
    </message>
    <message>
        <source>Could not connect to {0}.</source>
        <translation>無法連線至 {0}。</translation>
    </message>
    <message>
        <source>Could not decode</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Could not download {0}: {1:message}.</source>
        <translation>無法下載 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>Could not install {0}: it needs {1} MB, and the disk that holds {2} has less room than that.</source>
        <translation>無法安裝 {0}：需要 {1} MB，但 {2} 所在的磁碟空間不足。</translation>
    </message>
    <message>
        <source>Could not install {0}: the disk that holds {1} is full.</source>
        <translation>無法安裝 {0}：{1} 所在的磁碟已滿。</translation>
    </message>
    <message>
        <source>Could not install {0}: {1:message}</source>
        <translation>無法安裝 {0}：{1:message}</translation>
    </message>
    <message>
        <source>Could not {0}: it needs {1} MB, and the disk has {2} MB free.</source>
        <translation>無法{0:message}：需要 {1} MB，但磁碟只剩 {2} MB。</translation>
    </message>
    <message>
        <source>Deskmate cannot read this kind of file.</source>
        <translation>Deskmate 無法讀取這類檔案。</translation>
    </message>
    <message>
        <source>Deskmate ended suddenly while this ran.</source>
        <translation>此工作執行時，Deskmate 意外結束。</translation>
    </message>
    <message>
        <source>Deskmate has been closed.</source>
        <translation>Deskmate 已關閉。</translation>
    </message>
    <message>
        <source>Deskmate is closing.</source>
        <translation>Deskmate 正在關閉。</translation>
    </message>
    <message>
        <source>Deskmate is set to offline, and {0} is not installed.</source>
        <translation>Deskmate 處於離線模式，且尚未安裝 {0}。</translation>
    </message>
    <message>
        <source>Deskmate is set to offline, so it cannot {0}.</source>
        <translation>Deskmate 處於離線模式，無法{0:message}。</translation>
    </message>
    <message>
        <source>Download it again.</source>
        <translation>請重新下載。</translation>
    </message>
    <message>
        <source>Downloading {0} ({1} MB) to stand in for it.</source>
        <translation>正在下載 {0}（{1} MB）作為暫時替代。</translation>
    </message>
    <message>
        <source>Everything is indexed again in idle time.</source>
        <translation>將在閒置時為所有內容重新建立索引。</translation>
    </message>
    <message>
        <source>Export to another place.</source>
        <translation>請匯出到其他位置。</translation>
    </message>
    <message>
        <source>FAT32 stops at 4 GB: use exFAT, or smaller models</source>
        <translation>FAT32 的單一檔案上限為 4 GB，請改用 exFAT 或較小的模型</translation>
    </message>
    <message>
        <source>Fact {0} has already ended.</source>
        <translation>事實 {0} 已經結束。</translation>
    </message>
    <message>
        <source>Fact {0} has ended, so it cannot be pinned.</source>
        <translation>事實 {0} 已結束，無法釘選。</translation>
    </message>
    <message>
        <source>For a better one, see: deskmate models list</source>
        <translation>可在「設定」的「模型」中選擇更好的模型。</translation>
    </message>
    <message>
        <source>Give &apos;{0}&apos; two choices or more, with commas between them.</source>
        <translation>請為「{0}」提供至少兩個選項，以逗號分隔。</translation>
    </message>
    <message>
        <source>Give a question of at most {0} characters to compare them on.</source>
        <translation>請輸入用於比較的問題，最多 {0} 個字元。</translation>
    </message>
    <message>
        <source>Give either an end or a length to add, not both.</source>
        <translation>結束日期和要加上的時間長度只能擇一。</translation>
    </message>
    <message>
        <source>Give it a &quot;type&quot;, and list fields under &quot;properties&quot;.</source>
        <translation>請為它指定 &quot;type&quot;，並在 &quot;properties&quot; 下列出欄位。</translation>
    </message>
    <message>
        <source>Give one another name.</source>
        <translation>請為其中一個改名。</translation>
    </message>
    <message>
        <source>Give the key with `deskmate remote key` or DESKMATE_API_KEY.</source>
        <translation>請把金鑰填入「API 金鑰」欄位。</translation>
    </message>
    <message>
        <source>Give the name of the person that these facts are about.</source>
        <translation>請填寫這些事實所涉及的人的名字。</translation>
    </message>
    <message>
        <source>Gives the weather in a city.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>HTTP {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>If it is in use, close Deskmate&apos;s window and commands, and try again.</source>
        <translation>如果它正在使用中，請關閉其他正在執行的 Deskmate，然後再試一次。</translation>
    </message>
    <message>
        <source>In the file, add dd/mm/yyyy or mm/dd/yyyy to that column&apos;s heading.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>In {0}, either number may be the month.</source>
        <translation>{0} 中的兩個數字都可能是月份。</translation>
    </message>
    <message>
        <source>Input should</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Install Deskmate again.</source>
        <translation>請重新安裝 Deskmate。</translation>
    </message>
    <message>
        <source>Is a directory</source>
        <translation>這是一個資料夾</translation>
    </message>
    <message>
        <source>It cannot be opened, or is damaged or not {0}.</source>
        <translation>檔案無法開啟、已損毀，或不是{0:message}。</translation>
    </message>
    <message>
        <source>It cannot be opened: {0:message}.</source>
        <translation>無法開啟：{0:message}。</translation>
    </message>
    <message>
        <source>It divides by zero.</source>
        <translation>除數為零。</translation>
    </message>
    <message>
        <source>It does not say what to extract.</source>
        <translation>其中沒有說明要擷取什麼。</translation>
    </message>
    <message>
        <source>It has more than the limit of {0} characters.</source>
        <translation>超過了 {0} 個字元的上限。</translation>
    </message>
    <message>
        <source>It has more than the limit of {0} {1}.</source>
        <translation>{1:message}的數量超過了上限 {0:number}。</translation>
    </message>
    <message>
        <source>It has no result among the real numbers.</source>
        <translation>在實數範圍內沒有結果。</translation>
    </message>
    <message>
        <source>It has: {0}.</source>
        <translation>現有檔案：{0}。</translation>
    </message>
    <message>
        <source>It holds no text.</source>
        <translation>其中沒有文字。</translation>
    </message>
    <message>
        <source>It is a lock file of Office, and no document.</source>
        <translation>這是 Office 的鎖定檔，不是文件。</translation>
    </message>
    <message>
        <source>It is copy-protected (DRM).</source>
        <translation>檔案受版權保護（DRM）。</translation>
    </message>
    <message>
        <source>It is damaged or not {0}.</source>
        <translation>檔案已損毀，或不是{0:message}。</translation>
    </message>
    <message>
        <source>It is damaged.</source>
        <translation>已損毀。</translation>
    </message>
    <message>
        <source>It is deleted, but its log holds a copy while another program reads the database.</source>
        <translation>已刪除，但在另一個程式讀取資料庫期間，記錄檔中仍留有副本。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>檔案是空的。</translation>
    </message>
    <message>
        <source>It is larger than the limit of {0} MB.</source>
        <translation>大小超過了 {0} MB 的上限。</translation>
    </message>
    <message>
        <source>It is larger than the limit of {0} kB.</source>
        <translation>大小超過了 {0} kB 的上限。</translation>
    </message>
    <message>
        <source>It is locked in a way that Deskmate cannot open.</source>
        <translation>Deskmate 無法開啟以這種方式加密的檔案。</translation>
    </message>
    <message>
        <source>It is locked with a password.</source>
        <translation>檔案設有密碼。</translation>
    </message>
    <message>
        <source>It is not an ordinary file.</source>
        <translation>這不是一般檔案。</translation>
    </message>
    <message>
        <source>It is not text in {0}.</source>
        <translation>這不是 {0} 編碼的文字。</translation>
    </message>
    <message>
        <source>It is not text, or its encoding must be named, such as utf-16-le.</source>
        <translation>這不是文字檔，或者需要指定編碼，例如 utf-16-le。</translation>
    </message>
    <message>
        <source>It is packed or locked in a way that Deskmate cannot open.</source>
        <translation>Deskmate 無法開啟以這種方式壓縮或加密的檔案。</translation>
    </message>
    <message>
        <source>It is tried again at the next start, and by `deskmate memory update`.</source>
        <translation>下次啟動時會再試一次。</translation>
    </message>
    <message>
        <source>It last said: {0}</source>
        <translation>它最後的輸出是：{0}</translation>
    </message>
    <message>
        <source>It must be a JSON Schema, such as {{&quot;type&quot;: &quot;object&quot;, &quot;properties&quot;: {{…}}}}.</source>
        <translation>它必須是 JSON Schema，例如 {{&quot;type&quot;: &quot;object&quot;, &quot;properties&quot;: {{…}}}}。</translation>
    </message>
    <message>
        <source>It needs {0} MB, and {1:message}.</source>
        <translation>需要 {0} MB，但{1:message}。</translation>
    </message>
    <message>
        <source>It only lists paths, and can be deleted.</source>
        <translation>其中只記錄了路徑，可以刪除。</translation>
    </message>
    <message>
        <source>It unpacks to more than the limit of {0} MB.</source>
        <translation>解壓縮後超過了 {0} MB 的上限。</translation>
    </message>
    <message>
        <source>It waits to be indexed.</source>
        <translation>它正在等待建立索引。</translation>
    </message>
    <message>
        <source>It was not tried, since the model keeps failing.</source>
        <translation>模型一再出錯，因此沒有處理此項。</translation>
    </message>
    <message>
        <source>It was removed while it was being read.</source>
        <translation>檔案在讀取過程中被移除。</translation>
    </message>
    <message>
        <source>It was saved.</source>
        <translation>訊息已儲存。</translation>
    </message>
    <message>
        <source>Its disk may be failing.</source>
        <translation>所在磁碟可能有故障。</translation>
    </message>
    <message>
        <source>Its file may be damaged.</source>
        <translation>模型檔案可能已損毀。</translation>
    </message>
    <message>
        <source>Its name is not valid Unicode.</source>
        <translation>檔名不是有效的 Unicode。</translation>
    </message>
    <message>
        <source>JSON has no {0}.</source>
        <translation>JSON 不支援 {0}。</translation>
    </message>
    <message>
        <source>Known: none.</source>
        <translation>目前一個也沒有。</translation>
    </message>
    <message>
        <source>Known: {0}</source>
        <translation>現有：{0}</translation>
    </message>
    <message>
        <source>Known: {0}.</source>
        <translation>現有：{0}。</translation>
    </message>
    <message>
        <source>Learning is paused.</source>
        <translation>學習已暫停。</translation>
    </message>
    <message>
        <source>Left out: {0}</source>
        <translation>已略過：{0:message}</translation>
    </message>
    <message>
        <source>Lower its max_tokens.</source>
        <translation>請調低它的 max_tokens。</translation>
    </message>
    <message>
        <source>Make some room, and try again.</source>
        <translation>請騰出一些空間後再試一次。</translation>
    </message>
    <message>
        <source>Map the step over passages.</source>
        <translation>請用 map 讓此步驟逐段處理。</translation>
    </message>
    <message>
        <source>Memory could not be updated.</source>
        <translation>無法更新記憶。</translation>
    </message>
    <message>
        <source>Memory may have run out.</source>
        <translation>記憶體可能已用盡。</translation>
    </message>
    <message>
        <source>Mend or delete it.</source>
        <translation>請修正或刪除它。</translation>
    </message>
    <message>
        <source>Missing from the text, and required by the schema: {0}.</source>
        <translation>文字中缺少 schema 要求的內容：{0}。</translation>
    </message>
    <message>
        <source>NOT FOUND</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Name a GGUF file of {0}, as {1}/FILE.</source>
        <translation>請指定 {0} 中的一個 GGUF 檔案，格式為 {1}/檔名。</translation>
    </message>
    <message>
        <source>Name a file to write.</source>
        <translation>請指定要寫入的檔案。</translation>
    </message>
    <message>
        <source>Name another file, or pass --force.</source>
        <translation>請換一個檔名。</translation>
    </message>
    <message>
        <source>Name at least one column.</source>
        <translation>請至少指定一個欄位。</translation>
    </message>
    <message>
        <source>Name steps of one sort</source>
        <translation>請指定同一類的步驟</translation>
    </message>
    <message>
        <source>Name the model&apos;s file.</source>
        <translation>請指定模型檔案。</translation>
    </message>
    <message>
        <source>Name two different documents.</source>
        <translation>請指定兩份不同的文件。</translation>
    </message>
    <message>
        <source>New messages: {0}</source>
        <translation>新訊息：{0} 則</translation>
    </message>
    <message>
        <source>No backup could be made.</source>
        <translation>無法建立備份。</translation>
    </message>
    <message>
        <source>No document in the library fits these filters.</source>
        <translation>文件庫中沒有符合篩選條件的文件。</translation>
    </message>
    <message>
        <source>No file could be read.</source>
        <translation>沒有任何檔案能夠讀取。</translation>
    </message>
    <message>
        <source>No key was given.</source>
        <translation>沒有填寫金鑰。</translation>
    </message>
    <message>
        <source>No remote model is set up.</source>
        <translation>尚未設定遠端模型。</translation>
    </message>
    <message>
        <source>No result: nothing in {0} tells whether {1} is {2} or {3}, and the answer depends on it.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>No result: the sheet has more than the limit of {0} cells.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>磁碟空間不足</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>沒有這個檔案或資料夾</translation>
    </message>
    <message>
        <source>No two of its answers fit the model together.</source>
        <translation>模型無法同時容納它的任何兩個結果。</translation>
    </message>
    <message>
        <source>Nobody and nothing is known as &apos;{0}&apos;.</source>
        <translation>記憶中沒有名為「{0}」的人或事物。</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>這不是資料夾</translation>
    </message>
    <message>
        <source>Note: in {0}, the point in {1} was read as a decimal point.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Note: this leaves out {0} with the sheet&apos;s own totals.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Note: {0} is in {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Nothing was found.</source>
        <translation>沒有找到任何內容。</translation>
    </message>
    <message>
        <source>Nothing was installed.</source>
        <translation>沒有安裝任何內容。</translation>
    </message>
    <message>
        <source>Offer fewer tools.</source>
        <translation>請減少工具的數量。</translation>
    </message>
    <message>
        <source>Only a reply that was cut short can be continued.</source>
        <translation>只有未寫完的回覆才能繼續。</translation>
    </message>
    <message>
        <source>Only one SELECT is allowed, and it may read nothing but the tables.</source>
        <translation>只允許一個 SELECT 陳述式，且只能讀取這些資料表。</translation>
    </message>
    <message>
        <source>Only the last message, or one that has a reply, can be answered again.</source>
        <translation>只有最後一則訊息或已有回覆的訊息才能重新回答。</translation>
    </message>
    <message>
        <source>Open it again.</source>
        <translation>請重新開啟。</translation>
    </message>
    <message>
        <source>Other users can open {0}, and it could not be made private: {1:message}.</source>
        <translation>其他使用者可以開啟 {0}，且無法將其設為私人：{1:message}。</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>沒有權限</translation>
    </message>
    <message>
        <source>Prompt tokens</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Prompt tokens under each memory preset</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Put text that holds a backslash, such as a Windows path, in &apos;single quotes&apos;.</source>
        <translation>含反斜線的文字（例如 Windows 路徑）請放在 &apos;單引號&apos; 中。</translation>
    </message>
    <message>
        <source>Query: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>檔案系統為唯讀</translation>
    </message>
    <message>
        <source>Reading it took longer than the limit of {0} minutes.</source>
        <translation>讀取時間超過了 {0} 分鐘的上限。</translation>
    </message>
    <message>
        <source>Reading it took longer than {0} minutes.</source>
        <translation>讀取時間超過了 {0} 分鐘。</translation>
    </message>
    <message>
        <source>Rename it.</source>
        <translation>請重新命名。</translation>
    </message>
    <message>
        <source>Result: no row matches.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Resume it first.</source>
        <translation>請先繼續學習。</translation>
    </message>
    <message>
        <source>Rows covered: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Save it without a password.</source>
        <translation>請移除密碼後另存。</translation>
    </message>
    <message>
        <source>Save one with `deskmate remote key`, or set the variable that `deskmate remote list` names.</source>
        <translation>請在「設定」的「遠端模型」中儲存金鑰。</translation>
    </message>
    <message>
        <source>Save the right one with `deskmate remote key`, or set the variable that `deskmate remote list` names.</source>
        <translation>請在「設定」的「遠端模型」中儲存正確的金鑰。</translation>
    </message>
    <message>
        <source>Save to another.</source>
        <translation>請儲存為其他檔案。</translation>
    </message>
    <message>
        <source>Saved: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Say OK.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Say which text to forget.</source>
        <translation>請說明要遺忘哪段文字。</translation>
    </message>
    <message>
        <source>See what it offers with `deskmate remote models`.</source>
        <translation>在「設定」的「遠端模型」中編輯它，點選「列出模型」即可查看可用的模型。</translation>
    </message>
    <message>
        <source>Set that address with `deskmate remote set --url`.</source>
        <translation>請在「設定」的「遠端模型」中改用該位址。</translation>
    </message>
    <message>
        <source>Set {0} instead.</source>
        <translation>請改為設定環境變數 {0}。</translation>
    </message>
    <message>
        <source>Several are called &apos;{0}&apos;.</source>
        <translation>有多個人或事物名為「{0}」。</translation>
    </message>
    <message>
        <source>Several conversations are titled &apos;{0}&apos;.</source>
        <translation>有多個對話的標題是「{0}」。</translation>
    </message>
    <message>
        <source>Shorten the message, or give the model&apos;s real limit with `deskmate remote set --context TOKENS`.</source>
        <translation>請縮短訊息，或在「設定」的「遠端模型」中填寫模型實際的上下文長度。</translation>
    </message>
    <message>
        <source>Result, cut to the first {0} of {1} rows:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Euro Currency</source>
        <translation>-</translation>
    </message>
    <message>
        <source>General Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>General Number</source>
        <translation>-</translation>
    </message>
    <message>
        <source>It is damaged or not a spreadsheet.</source>
        <translation>檔案已損毀，或不是試算表。</translation>
    </message>
    <message>
        <source>It is damaged or not an e-mail or a saved page: it has none of their headers.</source>
        <translation>檔案已損毀，或不是電子郵件或儲存的網頁：其中沒有相應的標頭。</translation>
    </message>
    <message>
        <source>It is too large or too deeply nested to be read.</source>
        <translation>檔案過大或巢狀層級過深，無法讀取。</translation>
    </message>
    <message>
        <source>Long Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Long Time</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Medium Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Medium Time</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Note: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Save a copy without the password.</source>
        <translation>請另存一份不含密碼的副本。</translation>
    </message>
    <message>
        <source>Save it as .docx or .pptx.</source>
        <translation>請另存為 .docx 或 .pptx。</translation>
    </message>
    <message>
        <source>Short Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Short Time</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Sum of {0} in all {1} rows: {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>That date lies outside the years 1 to 9999.</source>
        <translation>該日期不在西元 1 年到 9999 年之間。</translation>
    </message>
    <message>
        <source>That holds spaces or characters that no key has.</source>
        <translation>其中含有空格或金鑰中不該有的字元。</translation>
    </message>
    <message>
        <source>That is not arithmetic.</source>
        <translation>這不是算式。</translation>
    </message>
    <message>
        <source>The API key holds spaces or characters that no key has.</source>
        <translation>API 金鑰中含有空格或不該有的字元。</translation>
    </message>
    <message>
        <source>The GPU could not be used, so {0} runs on the CPU.</source>
        <translation>無法使用顯示卡，因此{0:message}將在處理器上執行。</translation>
    </message>
    <message>
        <source>The MCP server &apos;{0}&apos;</source>
        <translation>MCP 伺服器「{0}」</translation>
    </message>
    <message>
        <source>The MCP server &apos;{0}&apos; is disabled in {1}.</source>
        <translation>MCP 伺服器「{0}」已在 {1} 中停用。</translation>
    </message>
    <message>
        <source>The MCP server &apos;{0}&apos; needs the environment variable {1}.</source>
        <translation>MCP 伺服器「{0}」需要環境變數 {1}。</translation>
    </message>
    <message>
        <source>The address must begin with http:// or https://.</source>
        <translation>網址必須以 http:// 或 https:// 開頭。</translation>
    </message>
    <message>
        <source>The address, or the site&apos;s answer, is not valid.</source>
        <translation>網址或網站的回應無效。</translation>
    </message>
    <message>
        <source>The answer is not complete JSON</source>
        <translation>回答不是完整的 JSON</translation>
    </message>
    <message>
        <source>The arguments are not a JSON object.</source>
        <translation>參數不是 JSON 物件。</translation>
    </message>
    <message>
        <source>The arguments are wrong at {0}: {1}</source>
        <translation>參數在 {0} 處有誤：{1}</translation>
    </message>
    <message>
        <source>The arguments of the tool &apos;{0}&apos; cannot be given as JSON: {1}</source>
        <translation>工具「{0}」的參數無法以 JSON 表示：{1}</translation>
    </message>
    <message>
        <source>The backup {0} is damaged ({1:message}).</source>
        <translation>備份 {0} 已損毀（{1:message}）。</translation>
    </message>
    <message>
        <source>The chat model cannot be held to this schema: llama.cpp refused its grammar.</source>
        <translation>無法讓對話模型遵循此 schema：llama.cpp 不接受它的文法。</translation>
    </message>
    <message>
        <source>The chat model could not make room for {0} tokens.</source>
        <translation>對話模型無法為 {0} 個 token 配置空間。</translation>
    </message>
    <message>
        <source>The chat model could not read its prompt (llama.cpp error {0}).</source>
        <translation>對話模型無法讀取提示詞（llama.cpp 錯誤 {0}）。</translation>
    </message>
    <message>
        <source>The chat model gave no usable token.</source>
        <translation>對話模型沒有產生可用的 token。</translation>
    </message>
    <message>
        <source>The chat model has no token with which to keep to the schema.</source>
        <translation>對話模型沒有任何符合此 schema 的 token。</translation>
    </message>
    <message>
        <source>The chat model&apos;s file holds a kind of model that does not write text.</source>
        <translation>對話模型檔案中的模型無法產生文字。</translation>
    </message>
    <message>
        <source>The chat model&apos;s file is missing: {0}</source>
        <translation>找不到對話模型的檔案：{0}</translation>
    </message>
    <message>
        <source>The chat model&apos;s file {0} is damaged or of an unsupported kind ({1:message}).</source>
        <translation>對話模型檔案 {0} 已損毀，或類型不受支援（{1:message}）。</translation>
    </message>
    <message>
        <source>The content filter at {0} stopped the reply.</source>
        <translation>{0} 的內容篩選器中止了回覆。</translation>
    </message>
    <message>
        <source>The context of {0} is too small to read a long text in parts.</source>
        <translation>{0} 的上下文太短，無法分段閱讀長文。</translation>
    </message>
    <message>
        <source>The context size must be a whole number of tokens, {0} or more.</source>
        <translation>上下文長度必須是整數，且不少於 {0} 個 token。</translation>
    </message>
    <message>
        <source>The conversation has been deleted.</source>
        <translation>此對話已被刪除。</translation>
    </message>
    <message>
        <source>The conversation has no messages of yours to replay.</source>
        <translation>此對話中沒有你的訊息可供重播。</translation>
    </message>
    <message>
        <source>The data folder {0} cannot be used: {1:message}.</source>
        <translation>無法使用資料存放位置 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>The data must be backed up before this release converts it, and that failed.</source>
        <translation>此版本在轉換資料前必須先備份，但備份失敗了。</translation>
    </message>
    <message>
        <source>The database {0}</source>
        <translation>資料庫 {0}</translation>
    </message>
    <message>
        <source>The database {0} cannot be used: {1:message}.</source>
        <translation>無法使用資料庫 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>The database {0} is damaged: {1:message}.</source>
        <translation>資料庫 {0} 已損毀：{1:message}。</translation>
    </message>
    <message>
        <source>The date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>The document has been changed or removed since then.</source>
        <translation>此文件後來已被修改或移除。</translation>
    </message>
    <message>
        <source>The document has been read again or removed meanwhile.</source>
        <translation>此文件在這段期間已被重新讀取或移除。</translation>
    </message>
    <message>
        <source>The document reader</source>
        <translation>文件讀取程式</translation>
    </message>
    <message>
        <source>The download of {0} was cancelled.</source>
        <translation>已取消下載 {0}。</translation>
    </message>
    <message>
        <source>The first: {0:message}</source>
        <translation>第一個：{0:message}</translation>
    </message>
    <message>
        <source>The folder holds no file that Deskmate can read.</source>
        <translation>該資料夾中沒有 Deskmate 能讀取的檔案。</translation>
    </message>
    <message>
        <source>The folders that are marked local-only could not be looked at yet.</source>
        <translation>暫時無法查看僅限本機的資料夾。</translation>
    </message>
    <message>
        <source>The formats are {0}.</source>
        <translation>可用的格式：{0}。</translation>
    </message>
    <message>
        <source>The keyring is locked</source>
        <translation>鑰匙圈已鎖定</translation>
    </message>
    <message>
        <source>The keyword index in {0} is damaged.</source>
        <translation>{0} 中的關鍵字索引已損毀。</translation>
    </message>
    <message>
        <source>The limit of {0} steps is reached, so the model answers with what it has.</source>
        <translation>已達到 {0} 步的上限，模型將根據現有資訊回答。</translation>
    </message>
    <message>
        <source>The memory part &apos;{0}&apos; ({1}) could not be loaded: {2:message}</source>
        <translation>無法載入記憶元件「{0}」（{1}）：{2:message}</translation>
    </message>
    <message>
        <source>The message is empty.</source>
        <translation>訊息是空的。</translation>
    </message>
    <message>
        <source>The message is too long for {0}: it needs {1} tokens, and the model reads {2}.</source>
        <translation>這則訊息對 {0} 來說太長：需要 {1} 個 token，而模型只能讀取 {2} 個。</translation>
    </message>
    <message>
        <source>The message was deleted while its reply was being written.</source>
        <translation>回覆還在撰寫時，訊息已被刪除。</translation>
    </message>
    <message>
        <source>The model &apos;{0}&apos; was not found: there is no such file or folder, and it is neither a Hugging Face repository (owner/name) nor one of {1}.</source>
        <translation>找不到模型「{0}」：沒有這個檔案或資料夾，它也不是 Hugging Face 儲存庫（owner/name）或下列模型之一：{1}。</translation>
    </message>
    <message>
        <source>The model repeated a call, so it answers with what it has.</source>
        <translation>模型重複呼叫了同一個工具，將根據現有資訊回答。</translation>
    </message>
    <message>
        <source>The model&apos;s chat template is damaged: {0:message}</source>
        <translation>模型的對話範本已損毀：{0:message}</translation>
    </message>
    <message>
        <source>The model&apos;s chat template refused this conversation: {0:message}</source>
        <translation>模型的對話範本不接受此對話：{0:message}</translation>
    </message>
    <message>
        <source>The models that read scans are missing.</source>
        <translation>缺少辨識掃描檔的模型。</translation>
    </message>
    <message>
        <source>The name of {0} must end in one of {1}.</source>
        <translation>{0} 的副檔名必須是下列之一：{1}。</translation>
    </message>
    <message>
        <source>The only one is the file to save.</source>
        <translation>唯一的檔案就是用來儲存結果的那個。</translation>
    </message>
    <message>
        <source>The others go on.</source>
        <translation>其他工作會繼續進行。</translation>
    </message>
    <message>
        <source>The page viewer</source>
        <translation>頁面檢視程式</translation>
    </message>
    <message>
        <source>The password is wrong.</source>
        <translation>密碼不正確。</translation>
    </message>
    <message>
        <source>The path is empty.</source>
        <translation>路徑是空的。</translation>
    </message>
    <message>
        <source>The prompt is too long for {0}.</source>
        <translation>提示詞對 {0} 來說太長。</translation>
    </message>
    <message>
        <source>The query</source>
        <translation>查詢</translation>
    </message>
    <message>
        <source>The query failed: {0:message}.</source>
        <translation>查詢失敗：{0:message}。</translation>
    </message>
    <message>
        <source>The query is empty.</source>
        <translation>查詢是空的。</translation>
    </message>
    <message>
        <source>The query is longer than {0} characters.</source>
        <translation>查詢超過了 {0} 個字元。</translation>
    </message>
    <message>
        <source>The query names none of the tables: {0}.</source>
        <translation>查詢沒有用到下列任何一個資料表：{0}。</translation>
    </message>
    <message>
        <source>The query reads no table.</source>
        <translation>查詢沒有讀取任何資料表。</translation>
    </message>
    <message>
        <source>The quota or credit of your account at {0} is used up.</source>
        <translation>你在 {0} 的帳戶配額或餘額已用完。</translation>
    </message>
    <message>
        <source>The ready-made schemas are list, date and choice:a,b,c.</source>
        <translation>現成的 schema 有 list、date 和 choice:a,b,c。</translation>
    </message>
    <message>
        <source>The reply from {0} broke off before it was finished.</source>
        <translation>來自 {0} 的回覆尚未寫完就中斷了。</translation>
    </message>
    <message>
        <source>The reply from {0} stalled: nothing came for {1} seconds.</source>
        <translation>來自 {0} 的回覆停住了：{1} 秒內沒有收到任何內容。</translation>
    </message>
    <message>
        <source>The reply of {0} was cut off at the limit of {1} tokens.</source>
        <translation>{0} 的回覆達到 {1} 個 token 的上限，已被截斷。</translation>
    </message>
    <message>
        <source>The reply reached its length limit before it was finished.</source>
        <translation>回覆尚未寫完就達到了長度上限。</translation>
    </message>
    <message>
        <source>The reply was stopped.</source>
        <translation>回覆已停止。</translation>
    </message>
    <message>
        <source>The result is too large.</source>
        <translation>結果太大。</translation>
    </message>
    <message>
        <source>The rows that this query covers cannot be told.</source>
        <translation>無法確定此查詢涉及哪些列。</translation>
    </message>
    <message>
        <source>The schema</source>
        <translation>此 schema</translation>
    </message>
    <message>
        <source>The schema leaves no room for the text in the model&apos;s context of {0} tokens.</source>
        <translation>此 schema 佔滿了模型 {0} 個 token 的上下文，沒有空間留給文字。</translation>
    </message>
    <message>
        <source>The schema {0}</source>
        <translation>Schema 檔案 {0}</translation>
    </message>
    <message>
        <source>The search index of {0}s is being built.</source>
        <translation>正在建立{0:message}的搜尋索引。</translation>
    </message>
    <message>
        <source>The search index of {0}s was damaged, and is being built again.</source>
        <translation>{0:message}的搜尋索引已損毀，正在重建。</translation>
    </message>
    <message>
        <source>The search model fails on a {0}, so only its words find it for now.</source>
        <translation>搜尋模型無法處理某則{0:message}，暫時只能以關鍵字找到它。</translation>
    </message>
    <message>
        <source>The search model fails on its text.</source>
        <translation>搜尋模型無法處理其中的文字。</translation>
    </message>
    <message>
        <source>The search model gave a vector that holds no numbers.</source>
        <translation>搜尋模型產生的向量不含有效數值。</translation>
    </message>
    <message>
        <source>The server&apos;s address has a host or port that is not valid.</source>
        <translation>伺服器位址中的主機或連接埠無效。</translation>
    </message>
    <message>
        <source>The server&apos;s address must be http:// or https:// and then a host, without spaces.</source>
        <translation>伺服器位址必須以 http:// 或 https:// 開頭，後接主機名稱，且不含空格。</translation>
    </message>
    <message>
        <source>The site answered {0} {1}.</source>
        <translation>網站傳回了 {0} {1}。</translation>
    </message>
    <message>
        <source>The site could not be reached, or broke off.</source>
        <translation>無法連上該網站，或連線已中斷。</translation>
    </message>
    <message>
        <source>The site gave no answer in {0} seconds.</source>
        <translation>網站在 {0} 秒內沒有回應。</translation>
    </message>
    <message>
        <source>The site redirects without end.</source>
        <translation>網站不斷重新導向。</translation>
    </message>
    <message>
        <source>The spreadsheet has been read again or removed meanwhile.</source>
        <translation>此試算表在這段期間已被重新讀取或移除。</translation>
    </message>
    <message>
        <source>The step &apos;{0}&apos; failed.</source>
        <translation>步驟「{0}」失敗。</translation>
    </message>
    <message>
        <source>The step &apos;{0}&apos; reached its max_tokens of {1}, so its text may be cut.</source>
        <translation>步驟「{0}」達到了 max_tokens 上限 {1}，文字可能不完整。</translation>
    </message>
    <message>
        <source>The system keyring is locked.</source>
        <translation>系統鑰匙圈已鎖定。</translation>
    </message>
    <message>
        <source>The table {0} points at rows that are gone.</source>
        <translation>資料表 {0} 參照了已不存在的紀錄。</translation>
    </message>
    <message>
        <source>The tenant must give two months&apos; notice in writing, and the deposit of 1,450 euros is then returned.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>The text bears out nothing that {0} wrote.</source>
        <translation>{0} 所寫的內容在原文中都找不到依據。</translation>
    </message>
    <message>
        <source>The text has more than the limit of {0} characters.</source>
        <translation>文字超過了 {0} 個字元的上限。</translation>
    </message>
    <message>
        <source>The text is empty.</source>
        <translation>文字是空的。</translation>
    </message>
    <message>
        <source>The text is too long for the chat model, whose context holds {0} tokens.</source>
        <translation>文字對於對話模型來說太長，其上下文只能容納 {0} 個 token。</translation>
    </message>
    <message>
        <source>The text is too long for the chat model: it takes {0} tokens, and the model&apos;s context holds {1}, reply included.</source>
        <translation>文字對於對話模型來說太長：需要 {0} 個 token，而模型的上下文連同回覆只能容納 {1} 個。</translation>
    </message>
    <message>
        <source>The text is too long to list items from: the limit is about {0} tokens.</source>
        <translation>文字太長，無法從中列出項目：上限約為 {0} 個 token。</translation>
    </message>
    <message>
        <source>The text is {0} tokens too long for the model.</source>
        <translation>文字比模型的上限多出 {0} 個 token。</translation>
    </message>
    <message>
        <source>The time for tools has run out, so the model answers with what it has.</source>
        <translation>使用工具的時間已到，模型將根據現有資訊回答。</translation>
    </message>
    <message>
        <source>The timeout must be above 0 and at most 3600 seconds.</source>
        <translation>逾時時間必須大於 0 且不超過 3600 秒。</translation>
    </message>
    <message>
        <source>The title is empty.</source>
        <translation>標題是空的。</translation>
    </message>
    <message>
        <source>The tool &apos;{0}&apos; must take all of its arguments by name.</source>
        <translation>工具「{0}」的所有參數都必須能以名稱傳入。</translation>
    </message>
    <message>
        <source>The tool gave no answer in {0} seconds.</source>
        <translation>工具在 {0} 秒內沒有回應。</translation>
    </message>
    <message>
        <source>The tool tried to end the program.</source>
        <translation>該工具試圖結束程式。</translation>
    </message>
    <message>
        <source>The tool&apos;s schema is faulty: {0}</source>
        <translation>工具的 schema 有誤：{0}</translation>
    </message>
    <message>
        <source>The tools and their results leave {0} no room to reply.</source>
        <translation>工具及其結果佔滿了上下文，{0} 沒有空間回覆。</translation>
    </message>
    <message>
        <source>The user did not allow it.</source>
        <translation>你沒有允許此操作。</translation>
    </message>
    <message>
        <source>The vector index of {0}s does not agree with the database.</source>
        <translation>{0:message}的向量索引與資料庫不一致。</translation>
    </message>
    <message>
        <source>The video has no transcript.</source>
        <translation>此影片沒有字幕。</translation>
    </message>
    <message>
        <source>The video is private, restricted or gone.</source>
        <translation>此影片未公開、受到限制或已不存在。</translation>
    </message>
    <message>
        <source>The watched folders could not be checked.</source>
        <translation>無法檢查監看中的資料夾。</translation>
    </message>
    <message>
        <source>The weights of {0} in {1} are damaged: {2:message}</source>
        <translation>{1} 中 {0} 的權重已損毀：{2:message}</translation>
    </message>
    <message>
        <source>The workflow {0}</source>
        <translation>工作流程「{0}」</translation>
    </message>
    <message>
        <source>The workflow {0} {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>The {0} model in {1} is damaged or of an unsupported kind: {2:message}</source>
        <translation>{1} 中的{0:message}模型已損毀，或類型不受支援：{2:message}</translation>
    </message>
    <message>
        <source>The {0} model {1} is missing from {2}.</source>
        <translation>{2} 中找不到{0:message}模型 {1}。</translation>
    </message>
    <message>
        <source>The {0} must hold between 1 and {1} characters.</source>
        <translation>{0:message}的長度必須在 1 到 {1} 個字元之間。</translation>
    </message>
    <message>
        <source>There are {0} between {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>There is already a built-in tool called &apos;{0}&apos;.</source>
        <translation>已有名為「{0}」的內建工具。</translation>
    </message>
    <message>
        <source>There is already a memory called &apos;{0}&apos;.</source>
        <translation>已有名為「{0}」的記憶模式。</translation>
    </message>
    <message>
        <source>There is already a space called &apos;{0}&apos;.</source>
        <translation>已有名為「{0}」的空間。</translation>
    </message>
    <message>
        <source>There is already an assistant called &apos;{0}&apos;: {1}</source>
        <translation>已有名為「{0}」的助理：{1}</translation>
    </message>
    <message>
        <source>There is no MCP server called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的 MCP 伺服器。</translation>
    </message>
    <message>
        <source>There is no assistant called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的助理。</translation>
    </message>
    <message>
        <source>There is no backup {0}.</source>
        <translation>找不到備份 {0}。</translation>
    </message>
    <message>
        <source>There is no conversation called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的對話。</translation>
    </message>
    <message>
        <source>There is no encoding called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的編碼。</translation>
    </message>
    <message>
        <source>There is no entity {0}.</source>
        <translation>找不到人或事物 {0}。</translation>
    </message>
    <message>
        <source>There is no fact {0}.</source>
        <translation>找不到事實 {0}。</translation>
    </message>
    <message>
        <source>There is no file or folder &apos;{0}&apos; in the library.</source>
        <translation>文件庫中沒有檔案或資料夾「{0}」。</translation>
    </message>
    <message>
        <source>There is no file or folder {0}.</source>
        <translation>找不到檔案或資料夾 {0}。</translation>
    </message>
    <message>
        <source>There is no file, folder or added page &apos;{0}&apos;.</source>
        <translation>找不到檔案、資料夾或已加入的網頁「{0}」。</translation>
    </message>
    <message>
        <source>There is no folder {0}.</source>
        <translation>找不到資料夾 {0}。</translation>
    </message>
    <message>
        <source>There is no format called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的格式。</translation>
    </message>
    <message>
        <source>There is no memory called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的記憶模式。</translation>
    </message>
    <message>
        <source>There is no message {0}.</source>
        <translation>找不到訊息 {0}。</translation>
    </message>
    <message>
        <source>There is no page or heading &apos;{0}&apos; in this file.</source>
        <translation>此檔案中沒有頁碼或標題「{0}」。</translation>
    </message>
    <message>
        <source>There is no preset &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的預設組態。</translation>
    </message>
    <message>
        <source>There is no remote model named &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的遠端模型。</translation>
    </message>
    <message>
        <source>There is no space called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的空間。</translation>
    </message>
    <message>
        <source>There is no strategy &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的策略。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>沒有這個檔案或資料夾。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>沒有這個檔案。</translation>
    </message>
    <message>
        <source>There is no system keyring</source>
        <translation>系統沒有鑰匙圈</translation>
    </message>
    <message>
        <source>There is no text encoding named {0}.</source>
        <translation>沒有名為 {0} 的文字編碼。</translation>
    </message>
    <message>
        <source>There is no tool &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的工具。</translation>
    </message>
    <message>
        <source>There is no tool or MCP server called &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的工具或 MCP 伺服器。</translation>
    </message>
    <message>
        <source>There is no workflow or file &apos;{0}&apos;.</source>
        <translation>沒有名為「{0}」的工作流程或檔案。</translation>
    </message>
    <message>
        <source>There is nothing to back up in {0}.</source>
        <translation>{0} 中沒有可備份的內容。</translation>
    </message>
    <message>
        <source>These are one entity already.</source>
        <translation>它們已經是同一個人或事物。</translation>
    </message>
    <message>
        <source>These numbers stand neither in the message nor in what was found.</source>
        <translation>這些數字既不在訊息中，也不在找到的內容中。</translation>
    </message>
    <message>
        <source>This conversation uses &apos;{0}&apos;.</source>
        <translation>此對話使用的是「{0}」。</translation>
    </message>
    <message>
        <source>This holds something that is marked local-only, so it was not sent.</source>
        <translation>其中含有僅限本機的內容，因此沒有傳送。</translation>
    </message>
    <message>
        <source>This is marked local-only, so nothing would be sent.</source>
        <translation>此內容僅限本機，因此不會傳送任何內容。</translation>
    </message>
    <message>
        <source>This is marked local-only, so the local model answers.</source>
        <translation>此內容僅限本機，因此由本機模型回答。</translation>
    </message>
    <message>
        <source>This reply draws on something local-only, so no outside tool may be used.</source>
        <translation>此回覆用到了僅限本機的內容，因此不能使用外部工具。</translation>
    </message>
    <message>
        <source>This reply was not kept: something that it drew on was forgotten meanwhile.</source>
        <translation>此回覆沒有儲存：它用到的某些內容在這段期間已被遺忘。</translation>
    </message>
    <message>
        <source>This sheet cannot be queried: {0:message}.</source>
        <translation>無法查詢此工作表：{0:message}。</translation>
    </message>
    <message>
        <source>This space is marked local-only, so nothing in it is given to other programs.</source>
        <translation>此空間僅限本機，其中的任何內容都不會提供給其他程式。</translation>
    </message>
    <message>
        <source>This tool needs the user&apos;s consent, and there is no way to ask for it here.</source>
        <translation>此工具需要你的同意，但在這裡無法詢問。</translation>
    </message>
    <message>
        <source>To allow it: deskmate offline off</source>
        <translation>如需允許，請在「設定」的「隱私權」中關閉「保持離線」。</translation>
    </message>
    <message>
        <source>To bring back what it held: deskmate restore {0}</source>
        <translation>如需找回原有內容，請在「設定」的「資料」中還原備份 {0}。</translation>
    </message>
    <message>
        <source>To do it now: deskmate memory update</source>
        <translation>保持 Deskmate 開啟即可完成。</translation>
    </message>
    <message>
        <source>To forget all about yourself, delete the space.</source>
        <translation>如需遺忘關於你自己的一切，請刪除此空間。</translation>
    </message>
    <message>
        <source>To get it again: deskmate models unpack FILE</source>
        <translation>如需重新取得，請在「設定」的「模型」中安裝它的模型包。</translation>
    </message>
    <message>
        <source>To go on without it: {0}</source>
        <translation>如需不使用它而繼續對話：{0:message}</translation>
    </message>
    <message>
        <source>To keep it: deskmate models use chat {0}</source>
        <translation>如需保留，請在「設定」的「模型」中選擇 {0}。</translation>
    </message>
    <message>
        <source>To mend it: deskmate models download --again {0} {1}</source>
        <translation>如需修復，請在「設定」的「模型」中，從它的選單選擇「重新下載」。</translation>
    </message>
    <message>
        <source>To set one up: deskmate remote set --url URL --model NAME</source>
        <translation>可在「設定」的「遠端模型」中新增。</translation>
    </message>
    <message>
        <source>To write the braces themselves, double them: {{{{{0}}}}}.</source>
        <translation>如需寫出大括號本身，請寫兩次：{{{{{0}}}}}。</translation>
    </message>
    <message>
        <source>Today is {0} {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Try again later.</source>
        <translation>請稍後再試。</translation>
    </message>
    <message>
        <source>Try another chat model.</source>
        <translation>請換一個對話模型試試。</translation>
    </message>
    <message>
        <source>Try later, or add a subtitle file.</source>
        <translation>請稍後再試，或加入字幕檔。</translation>
    </message>
    <message>
        <source>Try utf-8, gbk or big5.</source>
        <translation>請試試 utf-8、gbk 或 big5。</translation>
    </message>
    <message>
        <source>Try utf-8, gbk, big5 or cp1252.</source>
        <translation>請試試 utf-8、gbk、big5 或 cp1252。</translation>
    </message>
    <message>
        <source>Two columns are called &apos;{0}&apos;.</source>
        <translation>有兩個欄位都名為「{0}」。</translation>
    </message>
    <message>
        <source>Unlock it, or set {0}.</source>
        <translation>請將其解鎖，或設定環境變數 {0}。</translation>
    </message>
    <message>
        <source>Unpack it and import each.</source>
        <translation>請解壓縮後逐一匯入。</translation>
    </message>
    <message>
        <source>Unpack it first.</source>
        <translation>請先解壓縮。</translation>
    </message>
    <message>
        <source>Unset that variable first, or choose the next default yourself.</source>
        <translation>請先清除該環境變數，或自行選擇下一個預設模型。</translation>
    </message>
    <message>
        <source>Update Deskmate to install it</source>
        <translation>請更新 Deskmate 後再安裝</translation>
    </message>
    <message>
        <source>Update Deskmate to open it.</source>
        <translation>請更新 Deskmate 後再開啟。</translation>
    </message>
    <message>
        <source>Update Deskmate to restore it.</source>
        <translation>請更新 Deskmate 後再還原。</translation>
    </message>
    <message>
        <source>Use one of their ids: {0}</source>
        <translation>請使用下列 ID 之一：{0}</translation>
    </message>
    <message>
        <source>Use one of their names: {0}.</source>
        <translation>請使用下列名稱之一：{0}。</translation>
    </message>
    <message>
        <source>Use straight quotes (&quot;) around a value, not curly ones.</source>
        <translation>值的兩邊請用直引號（&quot;），不要用彎引號。</translation>
    </message>
    <message>
        <source>Use the server&apos;s Streamable HTTP address.</source>
        <translation>請使用該伺服器的 Streamable HTTP 位址。</translation>
    </message>
    <message>
        <source>Use two steps</source>
        <translation>請分成兩個步驟</translation>
    </message>
    <message>
        <source>Value error,</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Wait a little and try again.</source>
        <translation>請稍候片刻再試。</translation>
    </message>
    <message>
        <source>Warning: this leaves out {0} of {1} with no {2}: {3}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Warning: {0} mixes {1}, and nothing was converted.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>What has arrived is kept.</source>
        <translation>已下載的部分會保留。</translation>
    </message>
    <message>
        <source>What is the weather in Paris? Use the tool.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>What the text states does not pass the model&apos;s own checks: {0:message}</source>
        <translation>文字中的內容沒有通過資料模型本身的驗證：{0:message}</translation>
    </message>
    <message>
        <source>What was deleted earlier could not be wiped from the disk yet.</source>
        <translation>先前刪除的內容暫時無法從磁碟上徹底清除。</translation>
    </message>
    <message>
        <source>What was found in the parts of this long text is not valid.</source>
        <translation>從這段長文各部分找到的內容無效。</translation>
    </message>
    <message>
        <source>What you deleted could not be taken out of the backups yet.</source>
        <translation>你刪除的內容暫時無法從備份中移除。</translation>
    </message>
    <message>
        <source>What you deleted or marked could not be noted beside the backups.</source>
        <translation>無法在備份旁記錄你刪除或標記的內容。</translation>
    </message>
    <message>
        <source>With no network, bring a model pack from another computer: deskmate models unpack FILE</source>
        <translation>如果沒有網路，可從另一台電腦帶來模型包，在「設定」的「模型」中安裝。</translation>
    </message>
    <message>
        <source>Write DD/MM or MM/DD in the field&apos;s description.</source>
        <translation>請在欄位說明中寫明 DD/MM 或 MM/DD。</translation>
    </message>
    <message>
        <source>Write it as year-month-day.</source>
        <translation>請寫成「年-月-日」的形式。</translation>
    </message>
    <message>
        <source>Write it more simply.</source>
        <translation>請寫得簡單一些。</translation>
    </message>
    <message>
        <source>Write the numbers themselves, with a decimal point, + - * / ^ % and {0}.</source>
        <translation>請直接寫出數字，可使用小數點、+ - * / ^ % 以及 {0}。</translation>
    </message>
    <message>
        <source>Write the pack to another place.</source>
        <translation>請把模型包儲存到其他位置。</translation>
    </message>
    <message>
        <source>You removed it from the library.</source>
        <translation>你已將它從文件庫中移除。</translation>
    </message>
    <message>
        <source>YouTube did not give the transcript.</source>
        <translation>YouTube 沒有提供字幕。</translation>
    </message>
    <message>
        <source>[Comment by {0}: {1}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[Comment: {0}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[Missing: {0:message}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[struck out:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[struck out: {0}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>`deskmate backups list` gives their paths.</source>
        <translation>備份列在「設定」的「資料」中。</translation>
    </message>
    <message>
        <source>`deskmate check --repair` builds it again.</source>
        <translation>在「設定」的「資料」中檢查並修復，即可重建。</translation>
    </message>
    <message>
        <source>`deskmate restore` puts the newest backup in its place, and keeps the damaged file.</source>
        <translation>請在「設定」的「資料」中還原備份，損毀的檔案會保留。</translation>
    </message>
    <message>
        <source>a PDF</source>
        <translation>PDF 檔案</translation>
    </message>
    <message>
        <source>docx docm doc rtf odt</source>
        <translation>-</translation>
    </message>
    <message>
        <source>h:mm AM/PM</source>
        <translation>-</translation>
    </message>
    <message>
        <source>head, script, style, template, svg, noscript, iframe, datalist, rt, rp</source>
        <translation>-</translation>
    </message>
    <message>
        <source>pptx pptm ppt odp</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a ZIP archive</source>
        <translation>ZIP 壓縮檔</translation>
    </message>
    <message>
        <source>3), is due.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>: Left out:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>A project&apos;s instructions may hold {0} characters.</source>
        <translation>專案的指令最多可有 {0} 個字元。</translation>
    </message>
    <message>
        <source>A project&apos;s name must hold between 1 and {0} characters.</source>
        <translation>專案名稱須有 1 到 {0} 個字元。</translation>
    </message>
    <message>
        <source>A short trial gave wrong results.</source>
        <translation>簡短試執行的結果有誤。</translation>
    </message>
    <message>
        <source>A source of this chat was removed from the library.</source>
        <translation>此對話的一份資料已從資料庫中移除。</translation>
    </message>
    <message>
        <source>Add a longer text to the library.</source>
        <translation>更長的文字請加入文件庫。</translation>
    </message>
    <message>
        <source>Add it by name to have it read.</source>
        <translation>如需讀取，請單獨加入它。</translation>
    </message>
    <message>
        <source>Add it to the library, and then name it or one of its messages.</source>
        <translation>請先把它加入資料庫，再指定它或其中的一封郵件。</translation>
    </message>
    <message>
        <source>Among its dates:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Cancelled on {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Contact: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Due: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>E-mails{0}: {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>How much notice must the tenant give?</source>
        <translation>-</translation>
    </message>
    <message>
        <source>In place of the one on {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>It has no sound that Deskmate can decode.</source>
        <translation>其中沒有 Deskmate 能解碼的聲音。</translation>
    </message>
    <message>
        <source>It holds deleted mail or spam.</source>
        <translation>其中是已刪除的郵件或垃圾郵件。</translation>
    </message>
    <message>
        <source>It holds no speech.</source>
        <translation>其中沒有說話聲。</translation>
    </message>
    <message>
        <source>It is a mailbox.</source>
        <translation>這是一個信箱。</translation>
    </message>
    <message>
        <source>It is damaged from there on.</source>
        <translation>從這裡起已損毀。</translation>
    </message>
    <message>
        <source>It is damaged or not a calendar.</source>
        <translation>檔案已損毀，或不是行事曆。</translation>
    </message>
    <message>
        <source>It is damaged or not a file of contacts.</source>
        <translation>檔案已損毀，或不是聯絡人檔案。</translation>
    </message>
    <message>
        <source>It is damaged or not a mailbox.</source>
        <translation>檔案已損毀，或不是信箱。</translation>
    </message>
    <message>
        <source>It is damaged or not a recording.</source>
        <translation>它已損毀，或不是錄音。</translation>
    </message>
    <message>
        <source>It is damaged or not an Outlook message.</source>
        <translation>檔案已損毀，或不是 Outlook 郵件。</translation>
    </message>
    <message>
        <source>It is longer than the limit of {0} hours.</source>
        <translation>長度超過了 {0} 小時的上限。</translation>
    </message>
    <message>
        <source>It is 合同 的 一部分。</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Its dates cannot be read.</source>
        <translation>無法讀取它的日期。</translation>
    </message>
    <message>
        <source>Left out, because it could not be read: {0}</source>
        <translation>無法讀取，因此未使用：{0}</translation>
    </message>
    <message>
        <source>Left out, because it is no longer in the library: {0}</source>
        <translation>已不在資料庫中，因此未使用：{0}</translation>
    </message>
    <message>
        <source>Moved or deleted, so the text that was kept is used: {0}</source>
        <translation>已移動或刪除，因此使用保存的文字：{0}</translation>
    </message>
    <message>
        <source>Moved, and still a source of this chat: {0}</source>
        <translation>已移動，仍是此對話的資料：{0}</translation>
    </message>
    <message>
        <source>No row has both {0} and {1} in {2}.</source>
        <translation>沒有任何一列的 {2} 同時是 {0} 和 {1}。</translation>
    </message>
    <message>
        <source>No source of this chat is switched on and can be read, so no document was used.</source>
        <translation>此對話沒有已啟用且可讀取的資料，因此未使用任何文件。</translation>
    </message>
    <message>
        <source>One of the rents in New York, as well as 12 % of it (see p.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Quick ask takes at most {0} characters.</source>
        <translation>快速提問最多接收 {0} 個字元。</translation>
    </message>
    <message>
        <source>Quick ask translates or rewrites at most {0} characters.</source>
        <translation>快速提問最多翻譯或改寫 {0} 個字元。</translation>
    </message>
    <message>
        <source>Recordings cannot be read, since {0} is missing or unfit: {1:message}</source>
        <translation>{0} 遺失或不適用，無法讀取錄音：{1:message}</translation>
    </message>
    <message>
        <source>Repeats: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Still being read, so the answer may miss some of it: {0}</source>
        <translation>仍在讀取，回答可能有所遺漏：{0}</translation>
    </message>
    <message>
        <source>Summarise them again.</source>
        <translation>請重新產生摘要。</translation>
    </message>
    <message>
        <source>The chat model did not load there ({0:message}).</source>
        <translation>對話模型未能在顯示卡上載入（{0:message}）。</translation>
    </message>
    <message>
        <source>The conversation has no source &apos;{0}&apos;.</source>
        <translation>此對話沒有資料「{0}」。</translation>
    </message>
    <message>
        <source>The documents have changed since this summary.</source>
        <translation>產生此摘要後，文件已有變動。</translation>
    </message>
    <message>
        <source>The fastest code for this processor failed, so {0} runs more slowly.</source>
        <translation>針對此處理器的最快程式碼執行失敗，因此{0:message}會執行得慢一些。</translation>
    </message>
    <message>
        <source>The newest:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>The project has been deleted.</source>
        <translation>該專案已被刪除。</translation>
    </message>
    <message>
        <source>The speech model in {0} is damaged or is no Whisper model: {1:message}</source>
        <translation>{0} 中的語音模型已損毀，或不是 Whisper 模型：{1:message}</translation>
    </message>
    <message>
        <source>The tokenizer has words that the model lacks.</source>
        <translation>分詞器中有模型所沒有的詞。</translation>
    </message>
    <message>
        <source>There is already a project called &apos;{0}&apos;.</source>
        <translation>已經有名為「{0}」的專案。</translation>
    </message>
    <message>
        <source>This computer&apos;s processor is too old for a local chat model.</source>
        <translation>這台電腦的處理器太舊，無法執行本機對話模型。</translation>
    </message>
    <message>
        <source>Unpack or save it, and add it to the library as a file of its own.</source>
        <translation>請先解壓縮或另存，再把它單獨加入資料庫。</translation>
    </message>
    <message>
        <source>Use OR, and GROUP BY {0}.</source>
        <translation>請使用 OR 和 GROUP BY {0}。</translation>
    </message>
    <message>
        <source>What is this?</source>
        <translation>-</translation>
    </message>
    <message>
        <source>When: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a branch needs two labels or more, as in {{ yes = &quot;…&quot;, no = &quot;…&quot; }}</source>
        <translation>分支至少需要兩個標籤，例如 {{ yes = &quot;…&quot;, no = &quot;…&quot; }}</translation>
    </message>
    <message>
        <source>a calendar</source>
        <translation>行事曆</translation>
    </message>
    <message>
        <source>a couple of</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a few</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a file of contacts</source>
        <translation>聯絡人檔案</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>清單</translation>
    </message>
    <message>
        <source>a mailbox</source>
        <translation>信箱</translation>
    </message>
    <message>
        <source>a name is one word, such as first_draft</source>
        <translation>名稱必須是一個單字，例如 first_draft</translation>
    </message>
    <message>
        <source>a presentation</source>
        <translation>簡報</translation>
    </message>
    <message>
        <source>a saved web page</source>
        <translation>儲存的網頁</translation>
    </message>
    <message>
        <source>a spreadsheet</source>
        <translation>試算表</translation>
    </message>
    <message>
        <source>a step has exactly one of {0}</source>
        <translation>每個步驟必須恰好包含 {0} 其中一個</translation>
    </message>
    <message>
        <source>a step maps or reduces.</source>
        <translation>一個步驟不能同時使用 map 和 reduce。</translation>
    </message>
    <message>
        <source>a step that reduces must use {{items}}</source>
        <translation>使用 reduce 的步驟必須用到 {{items}}</translation>
    </message>
    <message>
        <source>a subtitle file</source>
        <translation>字幕檔</translation>
    </message>
    <message>
        <source>a table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>a web page</source>
        <translation>網頁</translation>
    </message>
    <message>
        <source>a whole number above 0</source>
        <translation>大於 0 的整數</translation>
    </message>
    <message>
        <source>a word processor document</source>
        <translation>文書處理文件</translation>
    </message>
    <message>
        <source>an EPUB book</source>
        <translation>EPUB 電子書</translation>
    </message>
    <message>
        <source>an MCP client</source>
        <translation>-</translation>
    </message>
    <message>
        <source>an Outlook message</source>
        <translation> Outlook 郵件</translation>
    </message>
    <message>
        <source>an e-mail</source>
        <translation>電子郵件</translation>
    </message>
    <message>
        <source>an extract step gives a table and the others give text.</source>
        <translation>extract 步驟產生表格，其他步驟產生文字。</translation>
    </message>
    <message>
        <source>an image</source>
        <translation>圖片</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>物件</translation>
    </message>
    <message>
        <source>an object with &apos;{0}&apos; was expected</source>
        <translation>此處應為含有「{0}」的物件</translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation>-</translation>
    </message>
    <message>
        <source>another message in &apos;{0}&apos; already has the id &apos;{1}&apos;</source>
        <translation>「{0}」中已有另一則訊息使用 ID「{1}」</translation>
    </message>
    <message>
        <source>answer</source>
        <translation>回應</translation>
    </message>
    <message>
        <source>ascii utf-8 utf-8-sig utf-16 gb18030 big5 cp932 euc-jp cp949 cp1250 cp1251 cp1252</source>
        <translation>-</translation>
    </message>
    <message>
        <source>bat c cc cpp cs css dart go h hpp ini java js json jsx kt log lua php pl ps1 py r rb rs scala sh sql swift tex toml ts tsx vue xml yaml yml</source>
        <translation>-</translation>
    </message>
    <message>
        <source>br, p, div, li</source>
        <translation>-</translation>
    </message>
    <message>
        <source>branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>bridge castle field ford ham land man mouth pool port shire son stone ton town well wood worth</source>
        <translation>-</translation>
    </message>
    <message>
        <source>button, dt, label, h2, h3, h4, h5, h6, a[href^=&apos;#&apos;], [onclick], [aria-expanded], [role=tab]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>characters</source>
        <translation>字元</translation>
    </message>
    <message>
        <source>chat</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>chat without tools</source>
        <translation>-</translation>
    </message>
    <message>
        <source>checksum</source>
        <translation>檢查碼</translation>
    </message>
    <message>
        <source>columns need a schema with properties</source>
        <translation>columns 需要帶有 properties 的 schema</translation>
    </message>
    <message>
        <source>coming chat</source>
        <translation>-</translation>
    </message>
    <message>
        <source>connection refused</source>
        <translation>連線遭拒</translation>
    </message>
    <message>
        <source>convert {0}</source>
        <translation>轉換 {0}</translation>
    </message>
    <message>
        <source>csv tsv</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day after tomorrow</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day before yesterday</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day {0} from the end</source>
        <translation>-</translation>
    </message>
    <message>
        <source>deskmate conversations model {0} --local</source>
        <translation>請在對話上方選擇本機模型。</translation>
    </message>
    <message>
        <source>document like</source>
        <translation>-</translation>
    </message>
    <message>
        <source>document sign</source>
        <translation>-</translation>
    </message>
    <message>
        <source>download and convert {0}</source>
        <translation>下載並轉換 {0}</translation>
    </message>
    <message>
        <source>download the model {0}, only install it from a model pack</source>
        <translation>下載模型 {0}，只能從模型包安裝</translation>
    </message>
    <message>
        <source>download {0}</source>
        <translation>下載 {0}</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>搜尋</translation>
    </message>
    <message>
        <source>enum is empty</source>
        <translation>enum 是空的</translation>
    </message>
    <message>
        <source>every {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>every {0} {1}s</source>
        <translation>-</translation>
    </message>
    <message>
        <source>fact</source>
        <translation>事實</translation>
    </message>
    <message>
        <source>favourite {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>fetch a page</source>
        <translation>擷取網頁</translation>
    </message>
    <message>
        <source>fetch this page</source>
        <translation>擷取此網頁</translation>
    </message>
    <message>
        <source>field</source>
        <translation>欄位</translation>
    </message>
    <message>
        <source>files inside</source>
        <translation>所含檔案</translation>
    </message>
    <message>
        <source>forwarded message {0}</source>
        <translation>轉寄的郵件 {0}</translation>
    </message>
    <message>
        <source>from now</source>
        <translation>-</translation>
    </message>
    <message>
        <source>give a JSON Schema as a table, the name of its file, or a ready-made name</source>
        <translation>請以表的形式提供 JSON Schema，或提供其檔名或現成 schema 的名稱</translation>
    </message>
    <message>
        <source>give an address that begins with http:// or https://</source>
        <translation>請填寫以 http:// 或 https:// 開頭的位址</translation>
    </message>
    <message>
        <source>give anything to another program, which might pass it on</source>
        <translation>向其他程式提供任何內容，因為對方可能會轉傳出去</translation>
    </message>
    <message>
        <source>give either &apos;command&apos; or &apos;url&apos;</source>
        <translation>「command」和「url」必須且只能填寫一個</translation>
    </message>
    <message>
        <source>give text in quotes</source>
        <translation>請填寫加上引號的文字</translation>
    </message>
    <message>
        <source>html htm xhtml</source>
        <translation>-</translation>
    </message>
    <message>
        <source>in &apos;{0}&apos;, {1}.</source>
        <translation>「{0}」有誤：{1:message}。</translation>
    </message>
    <message>
        <source>in month {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>in {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>it could not be saved ({0:message})</source>
        <translation>無法儲存（{0:message}）</translation>
    </message>
    <message>
        <source>it does not exist, or needs a Hugging Face token</source>
        <translation>它不存在，或需要 Hugging Face 存取權杖</translation>
    </message>
    <message>
        <source>it has a password or an unusual compression; unpack the ZIP and import the JSON</source>
        <translation>它設有密碼或使用了少見的壓縮方式；請解壓縮 ZIP 後匯入其中的 JSON</translation>
    </message>
    <message>
        <source>it has more than {0} tools</source>
        <translation>它的工具超過了 {0} 個</translation>
    </message>
    <message>
        <source>it has no {0}</source>
        <translation>其中沒有 {0}</translation>
    </message>
    <message>
        <source>it has no {0} model</source>
        <translation>其中沒有{0:message}模型</translation>
    </message>
    <message>
        <source>it holds an endless number</source>
        <translation>其中有一個過長的數字</translation>
    </message>
    <message>
        <source>it holds none of Deskmate&apos;s tables</source>
        <translation>其中沒有 Deskmate 的任何資料表</translation>
    </message>
    <message>
        <source>it is cut, or not in the encoding of the lines above; save the file as UTF-8</source>
        <translation>此行不完整，或與前面各行的編碼不同；請將檔案另存為 UTF-8</translation>
    </message>
    <message>
        <source>it is neither a conversation nor a message</source>
        <translation>這既不是對話，也不是訊息</translation>
    </message>
    <message>
        <source>it is nested too deeply</source>
        <translation>巢狀層級太深</translation>
    </message>
    <message>
        <source>it is not a ChatGPT, Claude, LangChain or Deskmate export</source>
        <translation>這不是 ChatGPT、Claude、LangChain 或 Deskmate 匯出的檔案</translation>
    </message>
    <message>
        <source>it is not on this computer, and HF_HUB_OFFLINE is set</source>
        <translation>本機上沒有它，且已設定 HF_HUB_OFFLINE</translation>
    </message>
    <message>
        <source>it is too large for a file of settings</source>
        <translation>以設定檔來說，它太大了</translation>
    </message>
    <message>
        <source>it needs code of its own, which Deskmate never runs</source>
        <translation>它需要執行自帶的程式碼，而 Deskmate 從不執行這類程式碼</translation>
    </message>
    <message>
        <source>item {0} is longer than {1} characters</source>
        <translation>第 {0} 項超過了 {1} 個字元</translation>
    </message>
    <message>
        <source>its FFmpeg is older than version 7</source>
        <translation>其中的 FFmpeg 低於第 7 版</translation>
    </message>
    <message>
        <source>its drive has less room than that</source>
        <translation>目標磁碟的空間不足</translation>
    </message>
    <message>
        <source>its drive takes no file of that size.</source>
        <translation>目標磁碟無法存放這麼大的檔案。</translation>
    </message>
    <message>
        <source>its files are not the ones that it lists</source>
        <translation>其中的檔案與清單不符</translation>
    </message>
    <message>
        <source>its server cannot be reached</source>
        <translation>無法連線至其伺服器</translation>
    </message>
    <message>
        <source>its setting &apos;{0}&apos; asks for code to be run or a pickle to be loaded</source>
        <translation>它的設定「{0}」要求執行程式碼或載入 pickle 檔案</translation>
    </message>
    <message>
        <source>its settings lack something ({0:message})</source>
        <translation>它的設定不完整（{0:message}）</translation>
    </message>
    <message>
        <source>kept document</source>
        <translation>-</translation>
    </message>
    <message>
        <source>last night</source>
        <translation>-</translation>
    </message>
    <message>
        <source>last {0} was {1}; the coming {2} will be {3}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>levels of archives</source>
        <translation>壓縮檔巢狀層級</translation>
    </message>
    <message>
        <source>levels of forwarded messages</source>
        <translation>層轉寄的郵件</translation>
    </message>
    <message>
        <source>li, dt, dd</source>
        <translation>-</translation>
    </message>
    <message>
        <source>line {0} is longer than {1} characters</source>
        <translation>第 {0} 行超過了 {1} 個字元</translation>
    </message>
    <message>
        <source>llama.cpp does not know its tokenizer</source>
        <translation>llama.cpp 無法辨識它的分詞器</translation>
    </message>
    <message>
        <source>llama.cpp gave no reason</source>
        <translation>llama.cpp 沒有說明原因</translation>
    </message>
    <message>
        <source>loading a pickle</source>
        <translation>載入 pickle 檔案</translation>
    </message>
    <message>
        <source>max_tokens must be 1 or more.</source>
        <translation>max_tokens 不能小於 1。</translation>
    </message>
    <message>
        <source>mbox mbx</source>
        <translation>-</translation>
    </message>
    <message>
        <source>md markdown</source>
        <translation>-</translation>
    </message>
    <message>
        <source>message</source>
        <translation>訊息</translation>
    </message>
    <message>
        <source>mhtml mht</source>
        <translation>-</translation>
    </message>
    <message>
        <source>my {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名稱</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>沒有回應</translation>
    </message>
    <message>
        <source>no document in the package</source>
        <translation>封裝中沒有文件</translation>
    </message>
    <message>
        <source>no known format</source>
        <translation>不是已知的格式</translation>
    </message>
    <message>
        <source>no reason given</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>on {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>one of {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>one two three four</source>
        <translation>-</translation>
    </message>
    <message>
        <source>one two three four five six seven eight nine ten eleven twelve hundred thousand million billion half</source>
        <translation>-</translation>
    </message>
    <message>
        <source>pages</source>
        <translation>頁面</translation>
    </message>
    <message>
        <source>passage</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>pixels</source>
        <translation>像素</translation>
    </message>
    <message>
        <source>png jpg jpeg tif tiff bmp webp</source>
        <translation>-</translation>
    </message>
    <message>
        <source>porter unicode61 remove_diacritics 2</source>
        <translation>-</translation>
    </message>
    <message>
        <source>pre br</source>
        <translation>-</translation>
    </message>
    <message>
        <source>reach {0}</source>
        <translation>連線至 {0}</translation>
    </message>
    <message>
        <source>relation</source>
        <translation>關係</translation>
    </message>
    <message>
        <source>reranker</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>running its own code</source>
        <translation>執行自帶的程式碼</translation>
    </message>
    <message>
        <source>script, style</source>
        <translation>-</translation>
    </message>
    <message>
        <source>size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>slides</source>
        <translation>投影片</translation>
    </message>
    <message>
        <source>some of its text is garbled</source>
        <translation>其中部分文字是亂碼</translation>
    </message>
    <message>
        <source>source LIKE &apos;%{0}&apos;</source>
        <translation>-</translation>
    </message>
    <message>
        <source>speech</source>
        <translation>語音</translation>
    </message>
    <message>
        <source>srt vtt</source>
        <translation>-</translation>
    </message>
    <message>
        <source>standard output</source>
        <translation>-</translation>
    </message>
    <message>
        <source>start</source>
        <translation>啟動</translation>
    </message>
    <message>
        <source>such as {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>td, th</source>
        <translation>-</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>th, thead td</source>
        <translation>-</translation>
    </message>
    <message>
        <source>that mention “{0}”</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the JSON is broken in item {0}, {1} ({2:message})</source>
        <translation>JSON 在第 {0} 項（{1:place}）處有誤（{2:message}）</translation>
    </message>
    <message>
        <source>the JSON is cut or broken ({0})</source>
        <translation>JSON 不完整或有誤（{0}）</translation>
    </message>
    <message>
        <source>the JSON is nested too deeply or holds an endless number</source>
        <translation>JSON 巢狀層級太深，或含有過長的數字</translation>
    </message>
    <message>
        <source>the ZIP is cut short or damaged; download it again</source>
        <translation>ZIP 檔案不完整或已損毀；請重新下載</translation>
    </message>
    <message>
        <source>the chat model {0}</source>
        <translation>對話模型「{0}」</translation>
    </message>
    <message>
        <source>the connection to {0} failed ({1:message})</source>
        <translation>連線至 {0} 失敗（{1:message}）</translation>
    </message>
    <message>
        <source>the converter of {0}</source>
        <translation>{0} 的轉換程式</translation>
    </message>
    <message>
        <source>the download is too slow</source>
        <translation>下載速度太慢</translation>
    </message>
    <message>
        <source>the entity {0} is not described</source>
        <translation>缺少人或事物 {0} 的描述</translation>
    </message>
    <message>
        <source>the file is cut short in item {0}, line {1}</source>
        <translation>檔案在第 {0} 項（第 {1} 行）處中斷</translation>
    </message>
    <message>
        <source>the file is cut short or damaged ({0:message})</source>
        <translation>檔案不完整或已損毀（{0:message}）</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>檔案是空的</translation>
    </message>
    <message>
        <source>the file is not the expected one</source>
        <translation>檔案與預期不符</translation>
    </message>
    <message>
        <source>the items that the text lists</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the message {0} is its own ancestor</source>
        <translation>訊息 {0} 的上層訊息又指回了它自己</translation>
    </message>
    <message>
        <source>the network</source>
        <translation>連上網路</translation>
    </message>
    <message>
        <source>the quantizer of {0}</source>
        <translation>{0} 的量化程式</translation>
    </message>
    <message>
        <source>the role &apos;{0}&apos; is unknown; use user or assistant</source>
        <translation>無法辨識角色「{0}」；請使用 user 或 assistant</translation>
    </message>
    <message>
        <source>the schema has a field of this name</source>
        <translation>schema 中已有同名欄位</translation>
    </message>
    <message>
        <source>the search for GPUs</source>
        <translation>顯示卡偵測程式</translation>
    </message>
    <message>
        <source>the search model</source>
        <translation>搜尋模型</translation>
    </message>
    <message>
        <source>the server does not have it</source>
        <translation>伺服器上沒有它</translation>
    </message>
    <message>
        <source>the server refused access</source>
        <translation>伺服器拒絕存取</translation>
    </message>
    <message>
        <source>the server reported an error (HTTP {0})</source>
        <translation>伺服器回報了錯誤（HTTP {0}）</translation>
    </message>
    <message>
        <source>the speech model {0}</source>
        <translation>語音模型 {0}</translation>
    </message>
    <message>
        <source>the step &apos;{0}&apos; has not run yet.</source>
        <translation>步驟「{0}」尚未執行。</translation>
    </message>
    <message>
        <source>the time &apos;{0}&apos; could be on {1}; {2}</source>
        <translation>時間「{0}」可能是 {1}；{2:message}</translation>
    </message>
    <message>
        <source>the time &apos;{0}&apos; is not understood; {1}</source>
        <translation>無法辨識時間「{0}」；{1:message}</translation>
    </message>
    <message>
        <source>the top</source>
        <translation>最外層</translation>
    </message>
    <message>
        <source>the user</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the value</source>
        <translation>該值</translation>
    </message>
    <message>
        <source>the {0} of</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the {0} {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the {0} {1} {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>there is no field &apos;{0}&apos;.</source>
        <translation>沒有欄位「{0}」。</translation>
    </message>
    <message>
        <source>there is no step &apos;{0}&apos;.</source>
        <translation>沒有步驟「{0}」。</translation>
    </message>
    <message>
        <source>there is no {0} &apos;{1}&apos;.</source>
        <translation>沒有{0:message}「{1}」。</translation>
    </message>
    <message>
        <source>there is none.</source>
        <translation>一個也沒有。</translation>
    </message>
    <message>
        <source>this field does not go with &apos;{0}&apos;</source>
        <translation>此欄位不能與「{0}」一起使用</translation>
    </message>
    <message>
        <source>this name is taken</source>
        <translation>此名稱已被使用</translation>
    </message>
    <message>
        <source>tiktoken&apos;s table was not fetched ({0:message}), so token counts are estimates.</source>
        <translation>未能取得 tiktoken 的詞表（{0:message}），因此 token 數為估算值。</translation>
    </message>
    <message>
        <source>tool {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>tools with reasoning</source>
        <translation>-</translation>
    </message>
    <message>
        <source>tr, td, th, thead, tfoot</source>
        <translation>-</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>txt text rst</source>
        <translation>-</translation>
    </message>
    <message>
        <source>use the MCP server &apos;{0}&apos;</source>
        <translation>使用 MCP 伺服器「{0}」</translation>
    </message>
    <message>
        <source>use the tool &apos;{0}&apos;</source>
        <translation>使用工具「{0}」</translation>
    </message>
    <message>
        <source>use up to 60 letters, digits, spaces and hyphens</source>
        <translation>最多 60 個字元，只能包含文字、數字、空格和連字號</translation>
    </message>
    <message>
        <source>value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>what Deskmate added to the message is left out, for &apos;{0}&apos;: {1}</source>
        <translation>已略過 Deskmate 為此訊息附加的內容，因為「{0}」有誤：{1}</translation>
    </message>
    <message>
        <source>where does my sister live?</source>
        <translation>-</translation>
    </message>
    <message>
        <source>whole space</source>
        <translation>-</translation>
    </message>
    <message>
        <source>write it like 2025-05-08T13:56:00</source>
        <translation>請寫成 2025-05-08T13:56:00 這樣的形式</translation>
    </message>
    <message>
        <source>xlsx xlsm xls ods</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, all day</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, and Deskmate saves no key in a file.</source>
        <translation>{0:message}，而 Deskmate 不會把金鑰儲存在檔案中。</translation>
    </message>
    <message>
        <source>{0:message}, in {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, until {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, which often means that the computer ran out of memory</source>
        <translation>{0:message}，這通常表示電腦記憶體不足</translation>
    </message>
    <message>
        <source>{0:message}, {1} times</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}; nothing after that could be read</source>
        <translation>{0:message}；之後的內容都無法讀取</translation>
    </message>
    <message>
        <source>{0} (HTTP {1})</source>
        <translation>{0:message}（HTTP {1}）</translation>
    </message>
    <message>
        <source>{0} already exists, and was left alone.</source>
        <translation>{0} 已存在，未做更動。</translation>
    </message>
    <message>
        <source>{0} are gone but still have vectors</source>
        <translation>{0:message}已不存在，但仍留有向量</translation>
    </message>
    <message>
        <source>{0} are gone but still in the keyword index</source>
        <translation>{0:message}已不存在，但仍在關鍵字索引中</translation>
    </message>
    <message>
        <source>{0} are missing from the keyword index</source>
        <translation>關鍵字索引中缺少 {0:message}</translation>
    </message>
    <message>
        <source>{0} arrived damaged, with the wrong {1:message}</source>
        <translation>下載的 {0} 已損毀，{1:message}不符</translation>
    </message>
    <message>
        <source>{0} belongs to the model {1}.</source>
        <translation>{0} 屬於模型 {1}。</translation>
    </message>
    <message>
        <source>{0} called the tool, but gave no answer from its result.</source>
        <translation>{0} 呼叫了工具，但沒有根據結果作答。</translation>
    </message>
    <message>
        <source>{0} cannot be converted without {1}, which Deskmate does not allow.</source>
        <translation>轉換 {0} 需要{1:message}，而 Deskmate 不允許這麼做。</translation>
    </message>
    <message>
        <source>{0} cannot be converted, since {1} is missing.</source>
        <translation>缺少 {1}，無法轉換 {0}。</translation>
    </message>
    <message>
        <source>{0} cannot be converted: {1:message}.</source>
        <translation>無法轉換 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be downloaded.</source>
        <translation>無法下載 {0}。</translation>
    </message>
    <message>
        <source>{0} cannot be moved: {1:message}.</source>
        <translation>無法移動 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be packed because of {1}: {2:message}.</source>
        <translation>無法打包 {0}，問題出在 {1}：{2:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be packed: a pack takes weights only as model.safetensors.</source>
        <translation>無法打包 {0}：模型包只接受 model.safetensors 格式的權重。</translation>
    </message>
    <message>
        <source>{0} cannot be quantized: {1:message}.</source>
        <translation>無法量化 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be read</source>
        <translation>無法讀取 {0}</translation>
    </message>
    <message>
        <source>{0} cannot be used.</source>
        <translation>{0:message} 無法使用。</translation>
    </message>
    <message>
        <source>{0} cannot be written: the disk is full.</source>
        <translation>{0:message} 無法寫入：磁碟已滿。</translation>
    </message>
    <message>
        <source>{0} could be for &apos;{1}&apos; or &apos;{2}&apos;.</source>
        <translation>{0} 可能對應「{1}」，也可能對應「{2}」。</translation>
    </message>
    <message>
        <source>{0} could not be started: {1:message}</source>
        <translation>{0:message}無法啟動：{1:message}</translation>
    </message>
    <message>
        <source>{0} could not {1}: {2:message}.</source>
        <translation>{0:message}無法{1:message}：{2:message}。</translation>
    </message>
    <message>
        <source>{0} did not accept the API key.</source>
        <translation>{0} 不接受此 API 金鑰。</translation>
    </message>
    <message>
        <source>{0} did not call the tool that it was asked to use.</source>
        <translation>{0} 沒有呼叫要求它使用的工具。</translation>
    </message>
    <message>
        <source>{0} did not read back as it was written.</source>
        <translation>{0} 讀回的內容與寫入的不一致。</translation>
    </message>
    <message>
        <source>{0} did not {1} within {2} seconds.</source>
        <translation>{0:message}未在 {2} 秒內{1:message}。</translation>
    </message>
    <message>
        <source>{0} does not answer as an OpenAI-compatible server.</source>
        <translation>{0} 的回應不像相容 OpenAI 的伺服器。</translation>
    </message>
    <message>
        <source>{0} does not belong in a pack</source>
        <translation>模型包中不應含有 {0}</translation>
    </message>
    <message>
        <source>{0} does not hold numbers, so it cannot be added up or reckoned with.</source>
        <translation>{0} 中不是數字，無法加總或計算。</translation>
    </message>
    <message>
        <source>{0} does not use files</source>
        <translation>{0:message}不使用檔案</translation>
    </message>
    <message>
        <source>{0} ended unexpectedly with exit code {1}</source>
        <translation>{0:message}意外結束，結束代碼為 {1}</translation>
    </message>
    <message>
        <source>{0} ended unexpectedly.</source>
        <translation>{0}意外終止。</translation>
    </message>
    <message>
        <source>{0} facts have lost their statements</source>
        <translation>{0} 項事實遺失了對應的原話</translation>
    </message>
    <message>
        <source>{0} failed: {1:message}</source>
        <translation>{0:message}發生錯誤：{1:message}</translation>
    </message>
    <message>
        <source>{0} files</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} gave no usable answer ({1:message})</source>
        <translation>{0} 沒有提供可用的回應（{1:message}）</translation>
    </message>
    <message>
        <source>{0} gave no valid data in {1} tries.</source>
        <translation>{0} 嘗試了 {1} 次，都沒有提供有效的資料。</translation>
    </message>
    <message>
        <source>{0} has arrived, and replaces its stand-in.</source>
        <translation>{0} 已下載完成，並已取代暫用模型。</translation>
    </message>
    <message>
        <source>{0} has as {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} has changed</source>
        <translation>{0} 已被更動</translation>
    </message>
    <message>
        <source>{0} has changed since it was installed, and was not packed.</source>
        <translation>{0} 在安裝後被更動過，因此沒有打包。</translation>
    </message>
    <message>
        <source>{0} has no chat template, so it cannot be used as a chat model.</source>
        <translation>{0} 沒有對話範本，不能當作對話模型使用。</translation>
    </message>
    <message>
        <source>{0} has no chat template, so it is not a chat model.</source>
        <translation>{0} 沒有對話範本，不是對話模型。</translation>
    </message>
    <message>
        <source>{0} has no model named {1}.</source>
        <translation>{0} 上沒有名為 {1} 的模型。</translation>
    </message>
    <message>
        <source>{0} has no model.safetensors, whole or in parts.</source>
        <translation>{0} 中沒有 model.safetensors，也沒有它的分片。</translation>
    </message>
    <message>
        <source>{0} has no readable config.json: {1:message}</source>
        <translation>{0} 沒有可讀取的 config.json：{1:message}</translation>
    </message>
    <message>
        <source>{0} has no safetensors weights that Deskmate can use.</source>
        <translation>{0} 沒有 Deskmate 能用的 safetensors 權重。</translation>
    </message>
    <message>
        <source>{0} has no variable &apos;{1}&apos;.</source>
        <translation>{0} 沒有變數「{1}」。</translation>
    </message>
    <message>
        <source>{0} has not been read.</source>
        <translation>{0} 尚未讀取。</translation>
    </message>
    <message>
        <source>{0} has the architecture {1}, which llama.cpp lacks.</source>
        <translation>{0} 的架構是 {1}，llama.cpp 不支援。</translation>
    </message>
    <message>
        <source>{0} has the wrong checksum</source>
        <translation>{0} 的檢查碼不符</translation>
    </message>
    <message>
        <source>{0} has {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} has {1} that {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} have lost their vectors</source>
        <translation>{0:message}遺失了向量</translation>
    </message>
    <message>
        <source>{0} holds a damaged database, which is kept only for rescue.</source>
        <translation>{0} 中的資料庫已損毀，僅為搶救資料而保留。</translation>
    </message>
    <message>
        <source>{0} holds more than {1} ZIPs.</source>
        <translation>{0} 包含的 ZIP 超過 {1} 個。</translation>
    </message>
    <message>
        <source>{0} holds neither one GGUF file nor safetensors weights.</source>
        <translation>{0} 中既沒有唯一的 GGUF 檔案，也沒有 safetensors 權重。</translation>
    </message>
    <message>
        <source>{0} holds {1} GB.</source>
        <translation>{0} 的內容有 {1} GB。</translation>
    </message>
    <message>
        <source>{0} in the library: {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} is a folder.</source>
        <translation>{0} 是一個資料夾。</translation>
    </message>
    <message>
        <source>{0} is a model for the role &apos;{1}&apos;, not &apos;{2}&apos;.</source>
        <translation>{0} 是{1:message}模型，不是{2:message}模型。</translation>
    </message>
    <message>
        <source>{0} is a {1}, {2} {3}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} is above {1}</source>
        <translation>{0} 大於 {1}</translation>
    </message>
    <message>
        <source>{0} is being downloaded.</source>
        <translation>{0} 正在下載。</translation>
    </message>
    <message>
        <source>{0} is cut short or damaged.</source>
        <translation>{0} 不完整或已損毀。</translation>
    </message>
    <message>
        <source>{0} is damaged or is not a GGUF model file.</source>
        <translation>{0} 已損毀，或不是 GGUF 模型檔案。</translation>
    </message>
    <message>
        <source>{0} is damaged or was altered ({1:message}).</source>
        <translation>{0} 已損毀或被更動過（{1:message}）。</translation>
    </message>
    <message>
        <source>{0} is damaged, or is not a Deskmate backup: {1:message}.</source>
        <translation>{0} 已損毀，或不是 Deskmate 的備份：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is damaged.</source>
        <translation>{0} 已損毀。</translation>
    </message>
    <message>
        <source>{0} is damaged: {1:message}.</source>
        <translation>{0} 已損毀：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is in Deskmate&apos;s data folder and was left alone.</source>
        <translation>{0} 位於 Deskmate 的資料存放位置中，未做更動。</translation>
    </message>
    <message>
        <source>{0} is in Deskmate&apos;s data folder.</source>
        <translation>{0} 位於 Deskmate 的資料存放位置中。</translation>
    </message>
    <message>
        <source>{0} is in use.</source>
        <translation>{0} 正在使用中。</translation>
    </message>
    <message>
        <source>{0} is larger than {1} MB, the limit for a definition.</source>
        <translation>{0} 超過了定義檔 {1} MB 的上限。</translation>
    </message>
    <message>
        <source>{0} is limiting how often you may ask (rate limit).</source>
        <translation>{0} 正在限制你的請求頻率。</translation>
    </message>
    <message>
        <source>{0} is missing</source>
        <translation>{0} 遺失</translation>
    </message>
    <message>
        <source>{0} is nested too deeply.</source>
        <translation>{0:message} 的巢狀層級太深。</translation>
    </message>
    <message>
        <source>{0} is no longer known.</source>
        <translation>{0} 已不在記憶中。</translation>
    </message>
    <message>
        <source>{0} is not JSON: line {1}, column {2}: {3}.</source>
        <translation>{0:message} 不是 JSON：第 {1} 行第 {2} 個字元：{3}。</translation>
    </message>
    <message>
        <source>{0} is not a Deskmate backup.</source>
        <translation>{0} 不是 Deskmate 的備份。</translation>
    </message>
    <message>
        <source>{0} is not a Deskmate backup: it holds no database of Deskmate&apos;s.</source>
        <translation>{0} 不是 Deskmate 的備份：其中沒有 Deskmate 的資料庫。</translation>
    </message>
    <message>
        <source>{0} is not a Deskmate model pack</source>
        <translation>{0} 不是 Deskmate 的模型包</translation>
    </message>
    <message>
        <source>{0} is not a GGUF file</source>
        <translation>{0} 不是 GGUF 檔案</translation>
    </message>
    <message>
        <source>{0} is not a model folder: it has no config.json.</source>
        <translation>{0} 不是模型資料夾：其中沒有 config.json。</translation>
    </message>
    <message>
        <source>{0} is not a watched folder.</source>
        <translation>{0} 不是監看中的資料夾。</translation>
    </message>
    <message>
        <source>{0} is not in the library.</source>
        <translation>{0} 不在文件庫中。</translation>
    </message>
    <message>
        <source>{0} is not installed.</source>
        <translation>{0} 尚未安裝。</translation>
    </message>
    <message>
        <source>{0} is not read: its name must end in .toml.</source>
        <translation>沒有讀取 {0}：檔名必須以 .toml 結尾。</translation>
    </message>
    <message>
        <source>{0} is not tiktoken&apos;s table</source>
        <translation>{0} 不是 tiktoken 的詞表</translation>
    </message>
    <message>
        <source>{0} is not valid JSON: {1:message}.</source>
        <translation>{0} 不是有效的 JSON：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is not valid TOML: {1:message}.</source>
        <translation>{0} 不是有效的 TOML：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is one of the files to work on.</source>
        <translation>{0} 是待處理的檔案之一。</translation>
    </message>
    <message>
        <source>{0} is overloaded or failing.</source>
        <translation>{0} 負載過高或發生故障。</translation>
    </message>
    <message>
        <source>{0} is refused because of {1}: {2:message}</source>
        <translation>{0} 遭到拒絕，問題出在 {1}：{2:message}</translation>
    </message>
    <message>
        <source>{0} is required but is not among the properties</source>
        <translation>{0} 是必填項目，但不在 properties 中</translation>
    </message>
    <message>
        <source>{0} is too small to answer well, so Deskmate moves on to a better model.</source>
        <translation>{0} 太小，難以給出好的回答，因此 Deskmate 將改用更好的模型。</translation>
    </message>
    <message>
        <source>{0} is too small to answer well.</source>
        <translation>{0} 太小，難以給出好的回答。</translation>
    </message>
    <message>
        <source>{0} is your remote model&apos;s key, which no MCP server gets</source>
        <translation>{0} 是你的遠端模型金鑰，不會提供給任何 MCP 伺服器</translation>
    </message>
    <message>
        <source>{0} jobs failed and were set aside.</source>
        <translation>{0} 個工作失敗，已擱置。</translation>
    </message>
    <message>
        <source>{0} may still hold what you deleted, until this is mended: {1:message}</source>
        <translation>在解決下列問題之前，{0} 中可能仍留有你刪除的內容：{1:message}</translation>
    </message>
    <message>
        <source>{0} messages</source>
        <translation>{0:number} 則訊息</translation>
    </message>
    <message>
        <source>{0} must be a list, such as [&quot;a&quot;, &quot;b&quot;]</source>
        <translation>{0} 必須是清單，例如 [&quot;a&quot;, &quot;b&quot;]</translation>
    </message>
    <message>
        <source>{0} must be a table</source>
        <translation>{0} 必須是一個表</translation>
    </message>
    <message>
        <source>{0} must be text in quotes</source>
        <translation>{0} 必須是加上引號的文字</translation>
    </message>
    <message>
        <source>{0} must end in .csv or .jsonl.</source>
        <translation>{0} 必須以 .csv 或 .jsonl 結尾。</translation>
    </message>
    <message>
        <source>{0} must hold one JSON object.</source>
        <translation>{0} 的內容必須是一個 JSON 物件。</translation>
    </message>
    <message>
        <source>{0} must list its servers, by name, in an object called &apos;{1}&apos;.</source>
        <translation>{0} 必須在名為「{1}」的物件中依名稱列出伺服器。</translation>
    </message>
    <message>
        <source>{0} must not be empty</source>
        <translation>{0} 不能是空的</translation>
    </message>
    <message>
        <source>{0} needs a file or folder to work on</source>
        <translation>{0:message}需要有檔案或資料夾供它處理</translation>
    </message>
    <message>
        <source>{0} needs a value for its variable &apos;{1}&apos;.</source>
        <translation>請為 {0} 的變數「{1}」填寫一個值。</translation>
    </message>
    <message>
        <source>{0} needs an API key.</source>
        <translation>{0} 需要 API 金鑰。</translation>
    </message>
    <message>
        <source>{0} needs instructions that this computer&apos;s processor lacks.</source>
        <translation>{0:message}需要本機處理器不支援的指令。</translation>
    </message>
    <message>
        <source>{0} needs {1} MB, and the disk has less room than that.</source>
        <translation>{0} 需要 {1} MB，但磁碟空間不足。</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} on {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} passages</source>
        <translation>{0:number} 個段落</translation>
    </message>
    <message>
        <source>{0} ran out of memory.</source>
        <translation>{0:message}記憶體不足。</translation>
    </message>
    <message>
        <source>{0} ran out of memory: it needed more than {1} MB.</source>
        <translation>{0:message}記憶體不足：所需記憶體超過 {1} MB。</translation>
    </message>
    <message>
        <source>{0} ran out of time: it gave no answer in {1} seconds.</source>
        <translation>{0:message}逾時：{1} 秒內沒有回應。</translation>
    </message>
    <message>
        <source>{0} redirects to another address, where Deskmate does not follow with your key.</source>
        <translation>{0} 重新導向到另一個位址，Deskmate 不會帶著你的金鑰前往。</translation>
    </message>
    <message>
        <source>{0} refused the request.</source>
        <translation>{0} 拒絕了此請求。</translation>
    </message>
    <message>
        <source>{0} reported an error in the middle of its reply.</source>
        <translation>{0} 在回覆途中回報了錯誤。</translation>
    </message>
    <message>
        <source>{0} space</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} stands in until {1} can be downloaded.</source>
        <translation>在能夠下載 {1} 之前，暫時使用 {0}。</translation>
    </message>
    <message>
        <source>{0} starts empty.</source>
        <translation>{0} 目前是空的。</translation>
    </message>
    <message>
        <source>{0} statements have lost their facts</source>
        <translation>{0} 則原話遺失了對應的事實</translation>
    </message>
    <message>
        <source>{0} summaries cannot be read</source>
        <translation>{0} 份摘要無法讀取</translation>
    </message>
    <message>
        <source>{0} to {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} to {1}, {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} used all the tokens allowed for the reply before it wrote any.</source>
        <translation>{0} 還沒開始寫回覆，就用完了允許的全部 token。</translation>
    </message>
    <message>
        <source>{0} vectors are cut or misshapen</source>
        <translation>{0} 個向量不完整或格式有誤</translation>
    </message>
    <message>
        <source>{0} was closed.</source>
        <translation>{0:message}已關閉。</translation>
    </message>
    <message>
        <source>{0} was ended by signal {1}.</source>
        <translation>{0:message}被訊號 {1} 終止。</translation>
    </message>
    <message>
        <source>{0} was not written.</source>
        <translation>沒有寫入 {0}。</translation>
    </message>
    <message>
        <source>{0} was stopped.</source>
        <translation>{0:message}已停止。</translation>
    </message>
    <message>
        <source>{0} was written by a newer Deskmate.</source>
        <translation>{0} 是由較新版本的 Deskmate 寫入的。</translation>
    </message>
    <message>
        <source>{0} would be larger than {1} MB, the limit for a definition.</source>
        <translation>{0} 將超過定義檔 {1} MB 的上限。</translation>
    </message>
    <message>
        <source>{0} wrote nothing about this text.</source>
        <translation>{0} 沒有就這段文字寫出任何內容。</translation>
    </message>
    <message>
        <source>{0} {1} {2} is {3} {4}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}, address, article, aside, blockquote, button, caption, center, details, dialog, div, dl, fieldset, figcaption, figure, footer, form, header, hr, legend, main, menu, nav, ol, p, pre, section, summary, table, td, th, ul</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}, the {1} before {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}, which here is {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}.{1} failed: {2}</source>
        <translation>{0}.{1} 發生錯誤：{2}</translation>
    </message>
    <message>
        <source>{0}: &apos;places&apos; names where to search, but &apos;documents&apos; is off.</source>
        <translation>{0}：「places」指定了搜尋範圍，但「documents」已關閉。</translation>
    </message>
    <message>
        <source>{0}: &apos;{1}&apos; may hold {2} characters.</source>
        <translation>{0}：「{1}」最多可有 {2} 個字元。</translation>
    </message>
    <message>
        <source>{0}: &apos;{1}&apos; must be {2}.</source>
        <translation>{0}：「{1}」必須是{2:message}。</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}&apos;, {2:message}.</source>
        <translation>{0:place}：「{1}」有誤：{2:message}。</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}&apos;: {2:message}</source>
        <translation>{0}：「{1}」有誤：{2:message}</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}.columns.{2}&apos;</source>
        <translation>{0} 的「{1}.columns.{2}」</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}.{2}&apos;</source>
        <translation>{0} 的「{1}.{2}」</translation>
    </message>
    <message>
        <source>{0}: in {{{1}}} there is no field &apos;{2}&apos;.</source>
        <translation>{0:message}：{{{1}}} 中沒有欄位「{2}」。</translation>
    </message>
    <message>
        <source>{0}: it must be an object with &apos;command&apos; or &apos;url&apos;.</source>
        <translation>{0:place}：它必須是含有「command」或「url」的物件。</translation>
    </message>
    <message>
        <source>{0}: the &apos;type&apos; sse is not supported.</source>
        <translation>{0:place}：「type」不支援 sse。</translation>
    </message>
    <message>
        <source>{0}: the ZIP holds no conversations.json or other JSON file.</source>
        <translation>{0}：ZIP 中沒有 conversations.json 或其他 JSON 檔案。</translation>
    </message>
    <message>
        <source>{0}: the ZIP is cut short or damaged.</source>
        <translation>{0}：ZIP 不完整或已損毀。</translation>
    </message>
    <message>
        <source>{0}: the name &apos;{1}&apos; stands for the router.</source>
        <translation>{0}：名稱「{1}」已用於自動選擇助理。</translation>
    </message>
    <message>
        <source>{0}: there is no setting &apos;{1}&apos;.</source>
        <translation>{0}：沒有設定項目「{1}」。</translation>
    </message>
    <message>
        <source>{0}: there is no variable &apos;{1}&apos;.</source>
        <translation>{0:message}：沒有變數「{1}」。</translation>
    </message>
    <message>
        <source>{0}: {1:message}</source>
        <translation>{0:place}: {1:message}</translation>
    </message>
    <message>
        <source>{0}: {1} may have the day or the month first.</source>
        <translation>{0}：{1} 可能是日在前，也可能是月在前。</translation>
    </message>
    <message>
        <source>… and {0} more</source>
        <translation>-</translation>
    </message>
</context>
<context>
    <name>place</name>
    <message>
        <source>line {0}</source>
        <translation>第 {0:number} 行</translation>
    </message>
    <message>
        <source>lines {0} to {1}</source>
        <translation>第 {0:number} 至 {1:number} 行</translation>
    </message>
    <message>
        <source>page {0}</source>
        <translation>第 {0:number} 頁</translation>
    </message>
    <message>
        <source>quoted text</source>
        <translation>引用的內容</translation>
    </message>
    <message>
        <source>sheet {0}</source>
        <translation>工作表 {0:undotted}</translation>
    </message>
    <message>
        <source>slide {0}</source>
        <translation>第 {0:number} 張投影片</translation>
    </message>
    <message>
        <source>{0}, &apos;{1}&apos;, item {2}</source>
        <translation>{0}，「{1}」，第 {2:number} 項</translation>
    </message>
    <message>
        <source>{0}, column {1}</source>
        <translation>{0:place}，第 {1:number} 個字元</translation>
    </message>
    <message>
        <source>{0}, item {1}</source>
        <translation>{0}，第 {1:number} 項</translation>
    </message>
    <message>
        <source>{0}, line {1}</source>
        <translation>{0}，第 {1:number} 行</translation>
    </message>
    <message>
        <source>{0}, server &apos;{1}&apos;</source>
        <translation>{0}，伺服器「{1}」</translation>
    </message>
    <message>
        <source>{0}, {1:place}</source>
        <translation>{0}, {1:place}</translation>
    </message>
</context>
<context>
    <name>title</name>
    <message>
        <source>A folder of invoices to a table: supplier, number, dates and total.</source>
        <translation>把資料夾中的發票整理成表格：供應商、號碼、日期和總額。</translation>
    </message>
    <message>
        <source>A meeting&apos;s notes or recording to a table of decisions and tasks: who, by when, and in which words.</source>
        <translation>把會議記錄或錄音整理成決定和任務表：負責人、截止時間和原話。</translation>
    </message>
    <message>
        <source>Action items</source>
        <translation>待辦事項</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>AI 代理</translation>
    </message>
    <message>
        <source>Corrects and improves writing: grammar, spelling, clarity and tone.</source>
        <translation>修改和潤飾文字：文法、拼字、表達和語氣。</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>寫作潤飾</translation>
    </message>
    <message>
        <source>Everyday conversation, advice and general knowledge.</source>
        <translation>日常聊天、建議和常識問答。</translation>
    </message>
    <message>
        <source>Finds answers in your documents and files, and names the source.</source>
        <translation>從你的文件和檔案中尋找答案，並註明出處。</translation>
    </message>
    <message>
        <source>General</source>
        <translation>一般</translation>
    </message>
    <message>
        <source>Invoices</source>
        <translation>發票</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>目標語言</translation>
    </message>
    <message>
        <source>Other language</source>
        <translation>另一種語言</translation>
    </message>
    <message>
        <source>Own language</source>
        <translation>你的語言</translation>
    </message>
    <message>
        <source>Researcher</source>
        <translation>資料研究</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>翻譯</translation>
    </message>
    <message>
        <source>Translate documents passage by passage, then review each translation against its original.</source>
        <translation>逐段翻譯文件，再對照原文逐一校對。</translation>
    </message>
    <message>
        <source>Translates words and text from one language into another.</source>
        <translation>把詞語和文字翻譯成另一種語言。</translation>
    </message>
    <message>
        <source>Translator</source>
        <translation>翻譯</translation>
    </message>
    <message>
        <source>Works in steps with tools: searches, recalls, calculates, counts days and reads web pages.</source>
        <translation>運用工具分步完成工作：搜尋、回憶、計算、推算日期和閱讀網頁。</translation>
    </message>
    <message>
        <source>action</source>
        <translation>擷取待辦事項</translation>
    </message>
    <message>
        <source>calculate</source>
        <translation>計算</translation>
    </message>
    <message>
        <source>dates</source>
        <translation>推算日期</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>初譯</translation>
    </message>
    <message>
        <source>facts</source>
        <translation>查詢事實</translation>
    </message>
    <message>
        <source>fetch</source>
        <translation>讀取網頁</translation>
    </message>
    <message>
        <source>invoice</source>
        <translation>擷取發票資訊</translation>
    </message>
    <message>
        <source>kind</source>
        <translation>分類</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>回憶對話</translation>
    </message>
    <message>
        <source>remember</source>
        <translation>記住</translation>
    </message>
    <message>
        <source>review</source>
        <translation>校對</translation>
    </message>
    <message>
        <source>search</source>
        <translation>搜尋文件</translation>
    </message>
</context>
</TS>
