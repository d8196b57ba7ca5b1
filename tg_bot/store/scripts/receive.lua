for _, letter in ipairs(request.letters) do receive(letter) end
